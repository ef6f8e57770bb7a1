// Istanbul's Babel plugin counts each statement, branch and function that has a place. So generated
// ones lose theirs, and what the rewrite replaced gets a stand-in.

import { encode } from "@jridgewell/sourcemap-codec";

import { splitLines } from "../../loaded/lines.js";
import { indexByStart, pairWithSource } from "./pairs.js";
import { placeOnlyWritten } from "./places.js";
import { addStandIns } from "./stand-ins.js";

/** @import { Change } from "../loop.js" */
/** @import { Origin } from "../relocate.js" */
/** @import { File, Tree, Trees } from "../trees.js" */

/** @param {File} file */
export function isCounted({ opts }) {
  return Boolean(opts.plugins?.some((it) => /istanbul/.test(Object(it).key)));
}

/**
 * @param {Trees} trees
 * @param {Tree} tree
 * @param {Change} change
 * @param {Map<object, Origin>} origins
 * @returns {() => void} to call once Istanbul has run
 */
export function countAsWritten(trees, tree, { original, looped: { code } }, origins) {
  const writtenAt = indexByStart(trees, original);
  const sources = pairWithSource(trees, tree, code, origins, writtenAt);
  placeOnlyWritten(trees, tree, sources);
  addStandIns(trees, tree, sources, writtenAt);
  return /\b_twin\d*\b/.test(code) ? mergeTwins(trees.file) : () => {};
}

/**
 * A twin has its function's statements again. Istanbul adds up the counts at one place only if the
 * file came with a map, so it gets one that maps each place to itself.
 *
 * @param {File} file
 */
function mergeTwins(file) {
  if (file.inputMap) return () => {};
  const segments = splitLines(file.code).map(({ length }, line) =>
    Array.from(
      { length },
      (_, column) => /** @type {[number, 0, number, number]} */ ([column, 0, line, column]),
    ),
  );
  const sources = [file.opts.filename];
  file.inputMap = { sourcemap: { version: 3, sources, names: [], mappings: encode(segments) } };
  return () => void (file.inputMap = null);
}
