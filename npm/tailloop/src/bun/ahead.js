// Before Bun 1.5, a runtime plugin must load every file that its filter matches, and what it loads
// is taken for an ES module. So the imports are followed ahead of Bun, and each file that changes
// gets a filter of its own.

import { readdirSync } from "node:fs";
import { isAbsolute, join } from "node:path";

import { NODE_MODULES, PROMISE } from "../build/transform-file.js";
import { readWritten, SCRIPT } from "../loaded/written.js";
import { leave, resolve } from "./files.js";

/** @import { Builder } from "./runtime.js" */

/** Bun shows a plugin such an import only if it ends in an extension. */
const COMPUTED_IMPORT = /\b(?:import|require)\s*\((?!\s*(?:"[^"]*"|'[^']*')\s*[,)])/;
const COMMONJS = /\.c[jt]s$/;

/**
 * @param {Builder} build
 * @param {(path: string) => string | undefined} looped
 * @param {(path: string) => boolean} isWanted
 */
export function claimAhead(build, looped, isWanted) {
  /** @type {Set<string>} */
  const seen = new Set();
  let hasSearched = false;

  /** @param {string | undefined} entry */
  function follow(entry) {
    const waiting = [entry];
    for (const path of waiting) {
      if (!path || !isAbsolute(path) || !SCRIPT.test(path) || seen.has(path)) continue;
      seen.add(path);
      if (NODE_MODULES.test(path) && !isWanted(path)) continue;
      const source = readWritten(path);
      claim(path, source);
      waiting.push(...importsOf(path, source).map((name) => resolve(name, path)));
      if (!hasSearched && COMPUTED_IMPORT.test(source)) {
        hasSearched = true;
        waiting.push(...markedFiles(process.cwd()));
      }
    }
  }

  /**
   * @param {string} path
   * @param {string} source
   */
  function claim(path, source) {
    function load() {
      const contents = looped(path);
      if (!contents || isModule(path, source)) return contents;
      return leave(path, source, "Bun before 1.5 lets no plugin change CommonJS", "upgrade Bun");
    }
    try {
      if (!load()) return;
    } catch {
      // It is thrown again if the file is ever loaded.
    }
    const filter = new RegExp(
      `^${path.replace(/[^\w/]/g, (it) => (it < "\x7f" ? `\\${it}` : it))}$`,
    );
    build.onLoad({ filter }, () => ({ contents: load() ?? readWritten(path) }));
  }

  build.onResolve({ filter: SCRIPT }, ({ path, importer }) =>
    follow(isAbsolute(path) ? path : resolve(path, importer)),
  );
}

/**
 * @param {string} path
 * @param {string} source
 * @returns {string[]}
 */
function importsOf(path, source) {
  try {
    return read("scanImports", path, source).map((/** @type {{ path: string }} */ it) => it.path);
  } catch {
    // Bun reports it, if the file is ever loaded.
    return [];
  }
}

/**
 * As Bun decides: by the syntax of modules, or else by the lack of any sign of CommonJS.
 *
 * @param {string} path
 * @param {string} source
 */
function isModule(path, source) {
  if (COMMONJS.test(path)) return false;
  /** @type {{ imports: { kind: string }[], exports: string[] }} */
  const { imports, exports } = read("scan", path, source);
  if (exports.length > 0 || /\.m[jt]s$/.test(path)) return true;
  if (/\bmodule\.exports\b|\bexports\.|\bexport\s*=/.test(source)) return false;
  return (
    imports.some(({ kind }) => kind === "import-statement") ||
    !/\b(?:module|exports|require|this|with|__dirname|__filename)\b|use strict/.test(source)
  );
}

/**
 * @param {"scan" | "scanImports"} method
 * @param {string} path
 * @param {string} source
 */
function read(method, path, source) {
  const loader = /\.[cm]?ts$/.test(path) ? "ts" : path.endsWith(".tsx") ? "tsx" : "jsx";
  return new (Object(globalThis).Bun.Transpiler)({ loader })[method](source.replace(/^#!/, "//"));
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function markedFiles(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return /^\.|^node_modules$/.test(entry.name) ? [] : markedFiles(path);
    return SCRIPT.test(path) && PROMISE.test(readWritten(path)) ? [path] : [];
  });
}
