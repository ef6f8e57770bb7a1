// The site hands out copies of its libraries, whose licences ask for their text to go along.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { PLAYGROUND } from "./paths.js";

/** @param {string[]} bundledFiles relative to the playground */
export function licencesOf(bundledFiles) {
  const folders = bundledFiles.flatMap((file) => file.match(/^(?:node_modules\/(?:@[^/]+\/)?[^/]+\/)+/) ?? []);
  const sections = [...new Set(folders)].sort().map((folder) => {
    const files = readdirSync(join(PLAYGROUND, folder)).filter((name) => /^licen[cs]e/i.test(name));
    const texts = files.map((name) => readFileSync(join(PLAYGROUND, folder, name), "utf8"));
    return [`==== ${folder.split("node_modules/").at(-1)?.slice(0, -1)} ====`, ...texts].join("\n\n");
  });
  return sections.join("\n\n");
}
