// Coverage tools look for a node's mapping along its whole line, so what is to be hidden from them
// needs a line of its own. No break here follows a word such as `return`, where it would matter.

import { WRAPPER } from "./shapes.js";

/** @import { Token } from "./copies.js" */
/** @typedef {{ text: string, tokens: Token[] }} Line */

/**
 * @param {Line} line
 * @param {number} column
 * @param {string} [filler] to end the first part with
 * @returns {[Line, Line]}
 */
function breakAt({ text, tokens }, column, filler = "") {
  const before = tokens.filter(({ segment }) => segment[0] < column);
  const after = tokens.slice(before.length);
  for (const { segment } of after) segment[0] -= column;
  return [
    { text: `${text.slice(0, column)}${filler}\n`, tokens: before },
    { text: text.slice(column), tokens: after },
  ];
}

/**
 * Breaks before each token that `wantsLine`.
 *
 * @param {Line} line
 * @param {(token: Token) => boolean} wantsLine
 * @returns {Line[]}
 */
export function breakBefore(line, wantsLine) {
  const token = line.tokens.slice(1).find(wantsLine);
  if (!token) return [line];
  const [before, after] = breakAt(line, token.segment[0]);
  return [before, ...breakBefore(after, wantsLine)];
}

/**
 * Puts the head of each wrapper on a line without mappings.
 *
 * @param {Line} line
 * @returns {Line[]}
 */
export function hideWrappers(line) {
  const isGenerated = (/** @type {RegExpExecArray} */ { index }) =>
    line.tokens.findLast(({ segment }) => segment[0] <= index)?.isCopy === false;
  const wrapper = [...line.text.matchAll(WRAPPER)].find(isGenerated);
  if (!wrapper) return [line];

  const [before, rest] = breakAt(line, wrapper.index);
  const wrapped = rest.tokens.find(
    ({ isCopy, segment }) => isCopy && segment[0] >= wrapper[0].length,
  );
  const end = rest.text.slice(0, wrapped?.segment[0]).replace(/[^({>]*$/, "").length;
  const [head, after] = breakAt(rest, end);
  return [before, { text: head.text, tokens: [] }, ...hideWrappers(after)];
}

/**
 * Hides a generated statement, but not the user's expression in it.
 *
 * @param {Line} line
 * @returns {Line[]}
 */
export function hideStatement({ text, tokens }) {
  const copies = {
    text,
    tokens: tokens.filter(({ isCopy, from }) => isCopy && from !== tokens[0].from),
  };
  const start = /^\s*(?:_\w+ = |(return ))/.exec(text);
  return start && copies.tokens.length > 0
    ? breakAt(copies, start[0].length, start[1] && "0,")
    : [copies];
}
