// Renders the README, and every page that it leads to, in folders that mirror the repository's.

import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

import { ROOT } from "./paths.js";

/** @param {string} folder */
export function writeManual(folder) {
  // A set's iterator reaches what is added on the way.
  const files = new Set(["README.md"]);
  for (const file of files) {
    const destination = join(folder, published(file));
    mkdirSync(dirname(destination), { recursive: true });
    if (file.endsWith(".md")) writeFileSync(destination, render(file, (linked) => files.add(linked)));
    else copyFileSync(join(ROOT, file), destination);
  }
}

/**
 * Pages and pictures are shown as such, and any other file as text.
 *
 * @param {string} path
 */
function published(path) {
  if (path.endsWith(".md")) return path.replace(/md$/, "html");
  return /\.(?:png|svg)$/.test(path) ? path : `${path}.txt`;
}

/**
 * @param {string} file relative to the repository
 * @param {(file: string) => void} onLink
 */
function render(file, onLink) {
  const markdown = readFileSync(join(ROOT, file), "utf8");
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if ((token.type !== "link" && token.type !== "image") || /^(?:#|\w+:)/.test(token.href)) return;
      const [path] = token.href.split("#");
      const linked = posix.join(posix.dirname(file), path);
      if (statSync(join(ROOT, linked)).isDirectory()) {
        // A folder has no page, so only the link's words are kept.
        Object.assign(token, { type: "text" });
      } else {
        token.href = published(path) + token.href.slice(path.length);
        onLink(linked);
      }
    },
  });
  const body = marked.parse(markdown, { async: false });
  const title = /<h1.*?>(.*)<\/h1>/.exec(body)?.[1].replaceAll(/<.*?>/g, "") ?? "tailloop";
  const site = "../".repeat(file.split("/").length);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${site}manual.css">
<nav><a href="${site}manual/README.html">tailloop</a> <a href="${site}">Playground</a></nav>
<main>${body}</main>
</html>
`;
}
