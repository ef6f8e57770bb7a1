// The scripts of a file as its author wrote them, whatever a host has made of them since.

import fs from "node:fs";

import { isTransformError } from "../build/transform-file.js";

/** @typedef {{ source: string, filename: string }} Script */

// Taken now, since Node's hook may later put looped text behind it.
const { readFileSync } = fs;

export const SCRIPT = /\.[cm]?[jt]sx?$/;
export const COMPONENT = /\.(?:vue|svelte|astro)$/;

const SCRIPT_BLOCK = /(<script\b(?:"[^"]*"|'[^']*'|[^"'>])*>)(.*?)<\/script>/gs;
const FRONTMATTER = /^(\s*---)(.*?)^---/gms;

/**
 * Gives the scripts behind a module that may hold a marker. Each keeps its lines and columns.
 *
 * @param {string} path
 * @param {string} query
 * @returns {Script[]}
 */
export function markedScripts(path, query) {
  const text = readWritten(path);
  if (!/tailrec|stacksafe/i.test(text)) return [];
  if (!COMPONENT.test(path)) return [{ source: text, filename: path }];

  const isAstro = path.endsWith(".astro");
  const blocks =
    isAstro && !query.includes("type=script")
      ? [...text.matchAll(FRONTMATTER)].slice(0, 1)
      : [...text.matchAll(SCRIPT_BLOCK)];
  return blocks.map(({ 1: opening, 2: script, index }) => ({
    source: text.slice(0, index + opening.length).replace(/[^\r\n]/g, " ") + script,
    filename: `${path}.${isAstro ? "ts" : (/\blang=["']?(tsx?)/.exec(opening)?.[1] ?? "js")}`,
  }));
}

/**
 * A component's script has a made-up name, which picks its language. Errors get the real one.
 *
 * @param {unknown} error
 * @param {string} path
 */
export function renamed(error, path) {
  if (!isTransformError(error)) return error;
  const [message, frame] = [error.message, error.frame].map((part) =>
    part.replaceAll(error.file, () => path),
  );
  return Object.assign(error, { file: path, message, frame });
}

/** @param {string} path */
export function readWritten(path) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    // A virtual module.
    return "";
  }
}
