// A source map for the coverage tools that count each node of the running code that has a mapping.
// They look for one along the whole line, so only whole lines can be hidden.

import { encode } from "@jridgewell/sourcemap-codec";

import { splitLines } from "../loaded/lines.js";
import { tokensOf } from "./copies.js";
import { CAPTURE, followsJump } from "./shapes.js";

/** @import { Looped, Token } from "./copies.js" */
/** @typedef {{ text: string, tokens: Token[] }} Line */

const DECLARATION = /^\s*(?:var|let|const)\b/;
const BLOCK_END = /^\s*\}/;
const EXIT = /^\s*(?:return|break)\b/;

/**
 * Unmaps the lines that stand for nothing in the source. The rest of a jump maps to the statement
 * that it replaces, and the tools count it once.
 *
 * @param {Looped} looped
 * @returns {Looped}
 */
export function withoutGenerated(looped) {
  const texts = splitLines(looped.code);
  const tokens = tokensOf(looped);
  const lines = texts.flatMap((text, index) =>
    isolateCaptures({ text, tokens: tokens[index] ?? [] }),
  );

  /** The origins of generated lines: a function's, whose first line declares, or a statement's. */
  const isFunction = new Map();
  /** @type {Token[][]} */
  const counted = lines.map(() => []);
  for (const [index, { text, tokens }] of lines.entries()) {
    const [first] = tokens;
    if (!first) continue;
    if (first.isCopy && EXIT.test(text) && followsJump(looped.code, first.at)) {
      // The end of the jump runs in its place.
      counted[index - 1] = [first];
    } else if (first.isCopy) {
      counted[index] = tokens;
    } else {
      const isNew = !isFunction.has(first.from);
      const declares = DECLARATION.test(text);
      if (isNew) isFunction.set(first.from, declares);
      const matters = isNew || BLOCK_END.test(text) || tokens.some(({ isCopy }) => isCopy);
      if (matters && !declares) counted[index] = tokens;
    }
  }
  endFunctions(
    lines.flatMap((line) => line.tokens),
    (origin) => isFunction.get(origin),
  );

  const mappings = encode(counted.map((line) => line.map(({ segment }) => segment)));
  return { code: lines.map(({ text }) => text).join(""), map: { ...looped.map, mappings } };
}

/**
 * Gives each capture a line of its own. Its first parenthesis stays, in case a `return` precedes it.
 *
 * @param {Line} line
 * @returns {Line[]}
 */
function isolateCaptures({ text, tokens }) {
  const index = tokens.findIndex(
    ({ isCopy, segment }) =>
      !isCopy && text[segment[0]] === "(" && CAPTURE.test(text.slice(segment[0])),
  );
  if (index < 0) return [{ text, tokens }];
  const start = tokens[index].segment[0] + 1;
  const end = tokens[index + 1]?.segment[0] ?? text.trimEnd().length;
  const rest = tokens.slice(index + 1);
  for (const { segment } of rest) segment[0] -= end;
  return [
    { text: `${text.slice(0, start)}\n`, tokens: tokens.slice(0, index + 1) },
    { text: `${text.slice(start, end)}\n`, tokens: [] },
    ...isolateCaptures({ text: text.slice(end), tokens: rest }),
  ];
}

/**
 * Maps each function's last brace to its last copy. At its start, an arrow would be counted as one
 * with its body.
 *
 * @param {Token[]} tokens
 * @param {(origin: number) => boolean} isFunction
 */
function endFunctions(tokens, isFunction) {
  /** @type {Map<number, [Token, Token]>} */
  const ends = new Map();
  let lastCopy;
  for (const token of tokens) {
    if (token.isCopy) lastCopy = token;
    else if (lastCopy && isFunction(token.from)) ends.set(token.from, [token, lastCopy]);
  }
  for (const [brace, copy] of ends.values())
    brace.segment = [brace.segment[0], 0, copy.segment[2], copy.segment[3]];
}
