// What Bun is to load in place of a file.

import { dirname } from "node:path";

import { loaded } from "../api/node.js";
import { isTransformError, messageWithFrame, transformFile } from "../build/transform-file.js";
import { readOptions } from "../bundlers/options.js";
import { readWritten } from "../loaded/written.js";

/** `"./a.js" with { type: "text" }`, or the same in `import()`. Bun does not tell a plugin. */
const DATA_IMPORT =
  /["']([^"'\n]+)["']\s*(?:with|,\s*\{\s*with\s*:)\s*\{\s*type\s*:\s*["'](?:text|file)["']/g;

export class Files {
  /** @type {Set<string | undefined>} */
  #data = new Set();

  /** @param {import("../../types/index.js").PluginOptions} [options] */
  constructor(options) {
    this.options = readOptions(options);
  }

  /**
   * Gives the new code, or nothing if the file stays as it is.
   *
   * @param {string} path
   */
  looped(path) {
    const { mode, isWanted } = this.options;
    if (!isWanted(path)) return;
    const source = readWritten(path);
    for (const [, name] of source.matchAll(DATA_IMPORT)) this.#data.add(resolve(name, path));
    if (this.#data.has(path)) {
      return leave(
        path,
        source,
        "it is imported as data, which Bun does not tell from code",
        "exclude it",
      );
    }
    try {
      // Bun would not read a map.
      return transformFile(source, { filename: path, mode, warn: console.warn })?.code;
    } catch (error) {
      throw isTransformError(error) ? new SyntaxError(messageWithFrame(error)) : error;
    }
  }
}

/**
 * Lets a file stay as it is, unless it has a marker.
 *
 * @param {string} path
 * @param {string} source
 * @param {string} cause
 * @param {string} help
 * @returns {undefined}
 */
export function leave(path, source, cause, help) {
  if (!loaded().ask("seemsMarked", source).answer) return;
  throw new Error(`${path}: the file's marker cannot be honoured, since ${cause}; ${help}`);
}

let isResolving = false;

/**
 * @param {string} name
 * @param {string} importer
 * @returns {string | undefined}
 */
export function resolve(name, importer) {
  // Bun asks each plugin's `onResolve`, and ours would ask Bun again.
  if (isResolving) return;
  isResolving = true;
  try {
    return Object(globalThis).Bun.resolveSync(name, dirname(importer));
  } catch {
    // Bun reports it, if the import is ever reached.
  } finally {
    isResolving = false;
  }
}
