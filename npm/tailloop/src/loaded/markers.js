// Puts back the markers that a compiler dropped with the comments.

import { decode, encode } from "@jridgewell/sourcemap-codec";

import { splitLines } from "./lines.js";

/** @import { Location, RecursiveFunction } from "../../types/index.js" */
/** @typedef {Location & { comment: string }} Insertion */

/**
 * Pairs each marked function with the compiled one of the same name and rank among its namesakes.
 *
 * @param {RecursiveFunction[]} written
 * @param {RecursiveFunction[]} compiled
 * @returns {{ insertions: Insertion[], unpaired: RecursiveFunction[] }} the insertions in order,
 * and the marked functions that were not found
 */
export function pairMarkers(written, compiled) {
  const insertions = [];
  const unpaired = [];
  for (const original of written.filter(markerOf)) {
    const isNamesake = (/** @type {RecursiveFunction} */ { name }) => name === original.name;
    const [before, after] = [written.filter(isNamesake), compiled.filter(isNamesake)];
    const isCertain = before.length === after.length;
    if (!isCertain && original.marked) {
      if (!after.some(({ marked }) => marked)) unpaired.push(original);
      continue;
    }
    // To keep one function too many as it is does no harm.
    const targets = isCertain ? [after[before.indexOf(original)]] : after;
    for (const { line, column } of targets.filter((target) => !markerOf(target))) {
      insertions.push({ line, column, comment: `/* ${markerOf(original)} */` });
    }
  }
  return {
    insertions: insertions.sort((a, b) => a.line - b.line || a.column - b.column),
    unpaired,
  };
}

/** @param {RecursiveFunction} recursive */
function markerOf({ marker, calls }) {
  if (marker) return marker;
  if (calls.some(({ reason }) => reason?.code === "opted-out")) return "@notailrec";
}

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
