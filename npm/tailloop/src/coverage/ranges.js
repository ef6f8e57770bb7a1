// Turns V8's counts for looped code into those that it would have made for the source.

import { copiesOf } from "./copies.js";
import { BEFORE_ROUND, followsJump, JUMP, WRAPPER } from "./shapes.js";

/** @import { Profiler } from "node:inspector" */
/** @import { Looped } from "./copies.js" */

/** In text that the rewrite has replaced, these belong to the code before them. */
const END_OF_CALL = /^(?:\s*[)\],;])*/;
const END_OF_FUNCTION = /^[^]*\}|^(?:\s*[)\]])*/;
/** A statement that calls with no arguments, of which nothing is copied. */
const BARE_CALL = /^[^;}\n]*;?/;

/**
 * @param {Profiler.FunctionCoverage[]} functions each before those that it holds
 * @param {Looped} looped
 */
export function rangesInSource(functions, looped) {
  const { code } = looped;
  const translate = translator(looped);
  /** @param {Profiler.CoverageRange} range */
  const isRound = ({ startOffset }) =>
    BEFORE_ROUND.test(code.slice(Math.max(0, startOffset - 80), startOffset));

  /** @type {{ coverage: Profiler.FunctionCoverage, end: number }[]} */
  const translated = [];
  for (const { ranges, ...rest } of functions) {
    const [whole, ...blocks] = ranges;
    const outer = isRound(whole)
      ? translated.findLast(({ end }) => end >= whole.endOffset)
      : undefined;
    const own = outer?.coverage ?? { ...rest, ranges: translate(whole, END_OF_FUNCTION) };
    if (own.ranges.length === 0) continue;
    if (!outer) translated.push({ coverage: own, end: whole.endOffset });
    // A round stands for a call.
    own.ranges[0].count = (blocks.find(isRound) ?? whole).count;
    own.ranges.push(
      ...blocks.flatMap((block) => (isRound(block) ? [] : translate(block, END_OF_CALL))),
    );
  }
  return translated.map(({ coverage }) => coverage);
}

/** @param {Looped} looped */
function translator(looped) {
  const {
    code,
    map: {
      sourcesContent: [source],
    },
  } = looped;
  const copies = copiesOf(looped);

  /**
   * Where the source's text ends that goes with the code up to `offset`.
   *
   * @param {number} offset
   * @param {RegExp} closers
   */
  function reach(offset, closers) {
    const index = Math.max(
      0,
      copies.findLastIndex(({ at }) => at < offset),
    );
    const { at, from, length } = copies[index];
    if (offset <= at + length) return from + offset - at;
    const replaced = source.slice(from + length, copies[index + 1]?.from);
    const closed = [closers, length === 0 ? BARE_CALL : closers].map(
      (it) => it.exec(replaced)?.[0].length ?? 0,
    );
    return from + length + Math.max(...closed);
  }

  /**
   * Gives the range in the source, or none if it counts only generated code.
   *
   * @param {Profiler.CoverageRange} range
   * @param {RegExp} closers
   */
  return ({ startOffset, endOffset, count }, closers) => {
    const first = copies.find(({ at, length }) => at + Math.max(length, 1) > startOffset);
    const isCopied = first && first.length > 0 && first.at <= startOffset;
    const text = code.slice(startOffset, endOffset);
    // The choice between an argument and its default is no branch of the source.
    const isGenerated = !isCopied && (/^[?:]/.test(text) || `(${text}`.search(WRAPPER) === 1);
    if (isGenerated || (count === 0 && followsJump(code, startOffset))) return [];

    const start =
      first && first.at <= startOffset
        ? first.from + startOffset - first.at
        : reach(startOffset, END_OF_CALL);
    const hasCopy = first && first.at < endOffset;
    const own = source.slice(start, hasCopy ? reach(endOffset, closers) : first?.from);
    // With no copy in it, it is either an arm that calls with no arguments, or none of the user's.
    if (!own.trim() || !(hasCopy || (JUMP.test(text) && /\(\s*\)/.test(own)))) return [];
    const blanks = text.search(/\S/) > 0 ? 0 : own.search(/\S/);
    return [
      {
        startOffset: start + blanks,
        endOffset: start + (hasCopy ? own : own.trimEnd()).length,
        count,
      },
    ];
  };
}
