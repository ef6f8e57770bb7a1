// Finds the text that a Babel file stands for, and loops it.

import { transformError } from "../api/errors.js";
import { loaded } from "../api/node.js";
import { PROMISE } from "../build/transform-file.js";
import { transformLoaded } from "../loaded/transform-loaded.js";
import { renamed } from "../loaded/written.js";
import { withDirectCalls } from "./exported.js";

/** @import { Mode } from "../../types/index.js" */
/** @import { Looped } from "../coverage/copies.js" */
/** @import { Node, Tree, Trees } from "./trees.js" */

/** @typedef {{ looped: Looped, original: Tree }} Change `original` is the tree of the map's source */

/**
 * @param {Trees} trees
 * @param {Mode} [mode]
 * @returns {Change | undefined}
 */
export function loopFile(trees, mode) {
  const { ast, code, opts } = trees.file;
  const path = opts.filename ?? "<input>";

  /** @param {string} text */
  function loop(text) {
    const filename = path.endsWith(trees.extension) ? path : path + trees.extension;
    const direct = withDirectCalls(trees, text, path, mode);
    try {
      // Babel has nowhere to put a warning.
      return transformLoaded(direct, { path, filename, mode, warn() {} });
    } catch (error) {
      throw renamed(error, path);
    }
  }

  // A caller that hands Babel a tree need not give its text.
  const text = code || trees.print();
  if (PROMISE.test(text)) refuseMarkedFlow(trees, text, path);
  const looped = loop(text);
  // Some Flow is also JavaScript with another meaning, as in `f<A, B>(x)`.
  if (!looped || findFlow(trees)) return;

  const original = parseIfPossible(trees, text);
  if (original && trees.types.isNodesEquivalent(original.program, ast.program)) {
    return { looped, original };
  }
  // The tree has been changed since it was parsed, and those changes must stay.
  const printed = trees.print();
  const again = loop(printed);
  return again && { looped: again, original: trees.parse(printed) };
}

/**
 * @param {Trees} trees
 * @param {string} text
 */
function parseIfPossible(trees, text) {
  try {
    return trees.parse(text);
  } catch {
    // An earlier pass has compiled away syntax that this one does not know.
  }
}

/**
 * @param {Trees} trees
 * @param {string} text
 * @param {string} path
 */
function refuseMarkedFlow(trees, text, path) {
  const flow = findFlow(trees);
  if (!flow || !loaded().ask("seemsMarked", text).answer) return;
  const { line, column } = flow.loc?.start ?? { line: 1, column: 0 };
  const message =
    "this is Flow, which tailloop does not read, so the file's marker cannot be honoured";
  const diagnostic = { code: "syntax", message, line, column: column + 1, cause: null, help: null };
  throw transformError(path, [diagnostic], "");
}

/** @param {Trees} trees */
function findFlow(trees) {
  /** @type {Node | undefined} */
  let first;
  trees.walk(trees.file.ast, (node) => {
    if (trees.types.isFlow(node)) first ??= node;
  });
  return first;
}
