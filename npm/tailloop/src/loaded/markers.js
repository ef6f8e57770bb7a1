// Puts back the markers that a compiler dropped with the comments.

import { decode, encode } from "@jridgewell/sourcemap-codec";

import { splitLines } from "./lines.js";

/** @import { Location } from "../../types/index.js" */
/** @import { MarkerSite } from "../api/binding.js" */
/** @typedef {Location & { comment: string }} Insertion */

/**
 * Pairs each marked function with the compiled one of the same name and rank among its namesakes,
 * and each of its calls by rank.
 *
 * @param {MarkerSite[]} written
 * @param {MarkerSite[]} compiled
 * @returns {{ insertions: Insertion[], unpaired: MarkerSite[] }} the insertions in order,
 * and the marked functions that were not found
 */
export function pairMarkers(written, compiled) {
  /** @type {Insertion[]} */
  const insertions = [];
  const unpaired = [];
  const copy = (/** @type {MarkerSite} */ { marker }, /** @type {MarkerSite} */ to) => {
    if (marker && !to.marker) insertions.push({ line: to.line, column: to.column, comment: `/* ${marker} */` });
  };
  for (const original of written.filter(({ marker, calls }) => marker || calls.some((call) => call.marker))) {
    const isNamesake = (/** @type {MarkerSite} */ { name }) => name === original.name;
    const [before, after] = [written.filter(isNamesake), compiled.filter(isNamesake)];
    const isCertain = before.length === after.length;
    if (!isCertain && isPromise(original)) {
      if (!after.some(isPromise)) unpaired.push(original);
      continue;
    }
    // To keep one function too many as it is does no harm.
    for (const target of isCertain ? [after[before.indexOf(original)]] : after) {
      copy(original, target);
      if (target.calls.length !== original.calls.length) continue;
      original.calls.forEach((call, rank) => copy(call, target.calls[rank]));
    }
  }
  return {
    insertions: insertions.sort((a, b) => a.line - b.line || a.column - b.column),
    unpaired,
  };
}

/** @param {MarkerSite} site */
const isPromise = ({ marker }) => marker !== null && marker !== "@notailrec";

/**
 * @param {string} code
 * @param {Insertion[]} insertions
 */
export function insert(code, insertions) {
  const lines = splitLines(code);
  for (const { line, column, comment } of insertions.toReversed()) {
    const text = lines[line - 1];
    lines[line - 1] = text.slice(0, column - 1) + comment + text.slice(column - 1);
  }
  return lines.join("");
}

/**
 * Turns mappings into the text with the insertions into mappings into the text without them.
 *
 * @param {string} mappings
 * @param {Insertion[]} insertions
 */
export function unshift(mappings, insertions) {
  const decoded = decode(mappings);
  for (const segment of decoded.flat()) {
    if (segment.length === 1) continue;
    for (const { line, column, comment } of insertions) {
      if (segment[2] !== line - 1 || segment[3] < column) continue;
      segment[3] = Math.max(column - 1, segment[3] - comment.length);
    }
  }
  return encode(decoded);
}
