// tsx reads CommonJS files from the disk, past every hook, and its output hides functions in calls:
// `const f = __name(() => f(), "f")`. So while it loads a file, a read of it gives the looped text.

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { fileURLToPath } from "node:url";

import { rewrite } from "./rewrite.js";

/** @type {Map<unknown, () => boolean>} */
const overlaid = new Map();
let isInstalled = false;

/**
 * @param {string} path
 * @param {() => boolean} applies asked at each read
 */
export function overlay(path, applies = () => true) {
  if (!isInstalled) install();
  overlaid.set(path, applies);
}

/** Call this before a module runs, since the program must read what is on the disk. */
export function endOverlays() {
  overlaid.clear();
}

function install() {
  isInstalled = true;
  const { readFileSync } = fs;
  const { readFile } = fs.promises;
  /** @type {(file: any, options: any) => any} */
  fs.readFileSync = (file, options) => filterFor(file, options)(readFileSync(file, options));
  /** @type {(file: any, options: any) => any} */
  fs.promises.readFile = (file, options) => readFile(file, options).then(filterFor(file, options));
  syncBuiltinESMExports();
}

/**
 * @param {unknown} file
 * @param {unknown} encoding
 * @returns {(content: any) => unknown}
 */
function filterFor(file, encoding) {
  const path = file instanceof URL && file.protocol === "file:" ? fileURLToPath(file) : file;
  if (encoding !== "utf8" || !overlaid.get(path)?.()) return (content) => content;
  return (text) => rewrite(text, String(path)) ?? text;
}
