// Gives each node of the looped tree its place in the source. Babel, Metro, Istanbul and the JSX
// plugins all read places from the nodes, so a map beside the tree would not do.

import { tokensOf } from "../coverage/copies.js";
import { splitLines } from "../loaded/lines.js";

/** @import { Looped } from "../coverage/copies.js" */
/** @import { Node, Tree, Trees } from "./trees.js" */

/**
 * @typedef {object} Origin
 * @property {number} at where the node starts in the looped text
 * @property {boolean} startsAsCopy otherwise it starts where the code that it stands for did
 * @property {boolean} endsAsCopy
 */

/**
 * @param {Trees} trees
 * @param {Tree} tree
 * @param {Looped} looped
 * @returns {Map<object, Origin>} for each node
 */
export function relocate(trees, tree, looped) {
  const tokens = tokensOf(looped).flat();
  const position = positionsIn(looped.map.sourcesContent[0]);
  const origins = new Map();

  /** @param {number} offset */
  function trace(offset) {
    const { at, from, length, isCopy } = tokens[lastUpTo(tokens, offset, (it) => it.at)];
    const isInCopy = isCopy && offset >= at && offset < at + length;
    return { offset: isInCopy ? from + offset - at : from, isCopy: isInCopy };
  }

  /** @param {Pick<Node, "start" | "end" | "loc">} node */
  function move(node) {
    // Some nodes stand in the tree twice.
    if (origins.has(node) || !node.loc) return;
    const at = Number(node.start);
    const [first, last] = [trace(at), trace(Math.max(at, Number(node.end) - 1))];
    origins.set(node, { at, startsAsCopy: first.isCopy, endsAsCopy: last.isCopy });
    const start = first.offset;
    const end = node.end === at ? start : Math.max(start, last.offset + 1);
    const loc = { ...node.loc, start: position(start), end: position(end) };
    Object.assign(node, { start, end, loc }, "range" in node && { range: [start, end] });
  }

  trees.walk(tree, move);
  tree.comments?.forEach(move);
  return origins;
}

/** @param {string} source */
function positionsIn(source) {
  let next = 0;
  const starts = splitLines(source).map(({ length }) => (next += length) - length);
  return (/** @type {number} */ index) => {
    const line = lastUpTo(starts, index, (start) => start);
    return { line: line + 1, column: index - starts[line], index };
  };
}

/**
 * The index of the last item whose key is at most `limit`, or else 0.
 *
 * @template T
 * @param {T[]} sorted
 * @param {number} limit
 * @param {(item: T) => number} keyOf
 */
function lastUpTo(sorted, limit, keyOf) {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (keyOf(sorted[middle]) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
