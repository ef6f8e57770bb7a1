// A source map for the coverage tools that count each node of the running code that has a mapping.

import { encode } from "@jridgewell/sourcemap-codec";

import { splitLines } from "../loaded/lines.js";
import { breakBefore, hideStatement, hideWrappers } from "./breaks.js";
import { tokensOf } from "./copies.js";
import { followsJump } from "./shapes.js";

/** @import { Looped, Token } from "./copies.js" */
/** @import { Line } from "./breaks.js" */

/** The lines with which a looped function begins. */
const PROLOGUE = /^\s*(?:(?:var|let|const)\b|_function\d*:)/;
const BLOCK_END = /^\s*\}/;
const EXIT = /^(?:return|break)$/;

/**
 * Unmaps what stands for nothing in the source, and leaves one statement for each that was replaced.
 *
 * @param {Looped} looped
 * @returns {Looped}
 */
export function withoutGenerated(looped) {
  const { code, map } = looped;
  const tokens = tokensOf(looped);
  const isDeadExit = (/** @type {Token} */ { isCopy, at, length }) =>
    isCopy && EXIT.test(code.slice(at, at + length)) && followsJump(code, at);
  const lines = splitLines(code)
    .flatMap((text, index) => hideWrappers({ text, tokens: tokens[index] ?? [] }))
    .flatMap((line) => breakBefore(line, isDeadExit));

  /** Generated code maps to the start of the function or the statement that it is for. */
  const [functions, represented] = [new Set(), new Set()];
  /** @type {Line[]} */
  const counted = [];
  for (const line of lines) {
    const [first] = line.tokens;
    const hidden = { text: line.text, tokens: [] };
    if (first && isDeadExit(first)) {
      // The end of the jump runs in its place.
      counted[counted.length - 1].tokens = [first];
      counted.push(hidden);
    } else if (
      !first ||
      (first.isCopy && !represented.has(first.from)) ||
      BLOCK_END.test(line.text)
    ) {
      counted.push(line);
    } else if (PROLOGUE.test(line.text)) {
      functions.add(first.from);
      counted.push(hidden);
    } else if (
      represented.has(first.from) ||
      (functions.has(first.from) && !line.tokens.some(({ isCopy }) => isCopy))
    ) {
      counted.push(...hideStatement(line));
    } else {
      represented.add(first.from);
      counted.push(line);
    }
  }
  endFunctions(tokens.flat(), functions);

  const mappings = encode(counted.map((line) => line.tokens.map(({ segment }) => segment)));
  return { code: counted.map(({ text }) => text).join(""), map: { ...map, mappings } };
}

/**
 * Maps each function's last brace to its last copy. At its start, an arrow would be counted as one
 * with its body.
 *
 * @param {Token[]} tokens
 * @param {Set<number>} functions where each starts
 */
function endFunctions(tokens, functions) {
  /** @type {Map<number, [Token, Token]>} */
  const ends = new Map();
  let lastCopy;
  for (const token of tokens) {
    if (token.isCopy) lastCopy = token;
    else if (lastCopy && functions.has(token.from)) ends.set(token.from, [token, lastCopy]);
  }
  for (const [brace, copy] of ends.values())
    brace.segment = [brace.segment[0], 0, copy.segment[2], copy.segment[3]];
}
