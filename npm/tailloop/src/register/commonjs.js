// Node's CommonJS loader. Whichever hooks and compilers a file has passed, it nearly always ends at
// `_compile`.

import Module from "node:module";

import { endOverlays, overlay } from "./overlay.js";
import { rewrite } from "./rewrite.js";

export function hookCommonJs() {
  const { prototype, _extensions: extensions } = /** @type {any} */ (Module);
  const { load, _compile: compile } = prototype;

  /** @type {(path: string, ...rest: unknown[]) => unknown} */
  prototype.load = function (path, ...rest) {
    // tsx reads the file itself, and so do Node 22.12 and 22.13 for an .mjs file.
    if (".tsx" in extensions || ".mjs" in extensions) {
      overlay(path, () => {
        endOverlays();
        // A loader that wraps `_compile`, as ts-node and nyc do, should check and count the source.
        return !Object.hasOwn(this, "_compile");
      });
    }
    try {
      return load.call(this, path, ...rest);
    } finally {
      endOverlays();
    }
  };

  /** @type {(code: string, path: string, ...rest: unknown[]) => unknown} */
  prototype._compile = function (code, path, ...rest) {
    endOverlays();
    return compile.call(this, rewrite(code, path) ?? code, path, ...rest);
  };
}
