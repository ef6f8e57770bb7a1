// Node's test runner lays V8's counts over the file on the disk, and follows no source map unless it
// is told to. So a test process rewrites its counts before the runner reads them.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

import { encode } from "@jridgewell/sourcemap-codec";

import { followLinkedMap } from "../build/linked-map.js";
import { rangesInSource } from "../coverage/ranges.js";
import { splitLines } from "../loaded/lines.js";

/** @import { Looped } from "../coverage/copies.js" */

const folder = process.env.NODE_V8_COVERAGE ?? "";
const isForTestRunner = basename(folder).startsWith("node-coverage-");

/**
 * Node writes each module's map beside its counts, so a field of the map carries what is needed
 * from whichever thread looped it.
 *
 * @param {Looped} looped
 */
export function coverageNote(looped) {
  return isForTestRunner ? { x_tailloop: looped } : {};
}

export function correctCoverageAtExit() {
  if (!isForTestRunner) return;
  // Not a listener, since those that are added later run code that counts.
  const emit = /** @type {(...event: unknown[]) => boolean} */ (process.emit);
  /** @type {(...event: unknown[]) => any} */
  process.emit = function (...event) {
    const result = emit.apply(this, event);
    // The runner may have finished, and removed the folder.
    if (event[0] === "exit" && existsSync(folder)) correctCoverage();
    return result;
  };
}

function correctCoverage() {
  // This resets the counts, so the file that Node writes afterwards adds nothing.
  process.getBuiltinModule("node:v8").takeCoverage();
  const { threadId } = process.getBuiltinModule("node:worker_threads");
  const ownFile = new RegExp(`^coverage-${process.pid}-\\d+-${threadId}\\.json$`);
  for (const name of readdirSync(folder).filter((name) => ownFile.test(name))) {
    const report = JSON.parse(readFileSync(join(folder, name), "utf8"));
    const maps = report["source-map-cache"] ?? {};
    for (const script of report.result) {
      const looped = maps[script.url]?.data?.x_tailloop;
      if (!looped) continue;
      script.functions = rangesInSource(script.functions, looped);
      maps[script.url] = mapOfSource(looped, script.url);
    }
    writeFileSync(join(folder, name), JSON.stringify(report));
  }
}

/**
 * Gives the map that Node would have noted without tailloop: the one that the source links to.
 *
 * @param {Looped} looped
 * @param {string} url
 */
function mapOfSource(looped, url) {
  const lines = splitLines(looped.map.sourcesContent[0]);
  /** @type {[number, number, number, number][][]} */
  const identity = lines.map((text, line) =>
    Array.from(text.matchAll(/[\w$]+|\S/g), ({ index }) => [index, 0, line, index]),
  );
  const mappings = encode(identity);
  const data = followLinkedMap({ ...looped.map, mappings }, fileURLToPath(url));
  if (data.mappings === mappings) return;
  return { data, lineLengths: lines.map((line) => line.replace(/\n$/, "").length) };
}
