// Bun's runtime, which has one list of plugins for the whole process.

import { SCRIPT } from "../loaded/written.js";
import { claimAhead } from "./ahead.js";

/** @import { Files } from "./files.js" */

/**
 * @typedef {{ path: string, importer: string, loader?: string }} Request
 * @typedef {(only: { filter: RegExp, namespace?: string }, handler: (request: Request) => unknown) => void} Hook
 * @typedef {{ onLoad: Hook, onResolve: Hook, config?: object }} Builder `config` is the bundler's
 */

/** @type {Files | undefined} those of the plugin that comes with the import, until one is set up */
let byDefault;

/**
 * @param {Builder} build
 * @param {Files} files
 */
export function addToRuntime(build, files, { isDefault = false } = {}) {
  byDefault = isDefault ? files : undefined;
  /** @param {string} path */
  const looped = (path) => (!isDefault || byDefault ? files.looped(path) : undefined);

  const { semver, version } = Object(globalThis).Bun;
  if (semver.order(version, "1.5.0") < 0) return claimAhead(build, looped, files.options.isWanted);
  build.onLoad({ filter: SCRIPT }, ({ path }) => {
    const contents = looped(path);
    return contents === undefined ? undefined : { contents };
  });
}
