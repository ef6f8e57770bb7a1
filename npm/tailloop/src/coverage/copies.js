// Looped code is the user's text, copied in order, with generated text between. This finds the copies.

import { decode } from "@jridgewell/sourcemap-codec";

import { splitLines } from "../loaded/lines.js";

/**
 * @typedef {{ code: string, map: import("../../types/index.js").SourceMap }} Looped
 * @typedef {{ at: number, from: number, length: number }} Copy offsets in the code and the source
 * @typedef {Copy & { isCopy: boolean, segment: [number, number, number, number] }} Token
 */

/**
 * Gives what each mapping covers, line by line.
 *
 * @param {Looped} looped
 * @returns {Token[][]}
 */
export function tokensOf({
  code,
  map: {
    sourcesContent: [source],
    mappings,
  },
}) {
  const [starts, sourceStarts] = [code, source].map(lineStarts);
  return decode(mappings).map((segments, line) =>
    /** @type {Token["segment"][]} */ (segments).map((segment, index) => {
      const next = segments[index + 1];
      const at = starts[line] + segment[0];
      const text = code.slice(at, next ? starts[line] + next[0] : starts[line + 1]).trimEnd();
      const from = sourceStarts[segment[2]] + segment[3];
      return { at, from, length: text.length, isCopy: source.startsWith(text, from), segment };
    }),
  );
}

/**
 * Gives the stretches of copied text that keep the source's order. A default or a name that is
 * repeated elsewhere is left out. Where generated text replaces a statement, there is an empty one.
 *
 * @param {Looped} looped
 */
export function copiesOf(looped) {
  /** @type {Copy[]} */
  const ordered = [];
  for (const copy of stretches(looped)) {
    const inOrder = ordered.findLastIndex(({ from, length }) => from + length <= copy.from) + 1;
    const rivals = ordered.slice(inOrder).reduce((sum, { length }) => sum + length, 0);
    if (rivals <= copy.length) ordered.splice(inOrder, Infinity, copy);
  }
  return ordered;
}

/** @param {Looped} looped */
function stretches(looped) {
  /** @type {Copy[]} */
  const found = [];
  const [source] = looped.map.sourcesContent;
  const seen = new Set();
  let follows = false;
  for (const { at, from, length, isCopy } of tokensOf(looped).flat()) {
    const last = found[found.length - 1];
    if (isCopy && follows && at - last.at === from - last.from) last.length = at + length - last.at;
    else if (isCopy) found.push({ at, from, length });
    else if (!seen.has(from) && /\S/.test(source[from] ?? "")) found.push({ at, from, length: 0 });
    seen.add(from);
    follows = isCopy;
  }
  return found;
}

/** @param {string} text */
function lineStarts(text) {
  // Maps do not count a byte order mark.
  const starts = [text.startsWith("\uFEFF") ? 1 : 0];
  for (const line of splitLines(text.slice(starts[0])))
    starts.push(starts[starts.length - 1] + line.length);
  return starts;
}
