// How the CLI's time and memory grow with ten times the input.
import { readFileSync } from "node:fs";
import * as generated from "../programs/generated.mjs";
import { VERDICT, within } from "../report/targets.mjs";
import { milliseconds, size } from "../report/units.mjs";
import { write } from "../support/inputs.mjs";
import { TAILLOOP } from "../support/paths.mjs";
import { OUTPUT, peakMemory, wallTime } from "../support/processes.mjs";
import { inTurns } from "../support/turns.mjs";

export async function measure(inputs) {
  const library = inputs.files().library;
  const copy = `(function () {\n${readFileSync(library.path, "utf8")}\n})();\n`;
  const dimensions = [
    [`copy of ${library.label}`, 1, (count) => copy.repeat(count)],
    ["functions", 2000, generated.functions],
    ["call sites in one function", 5000, generated.callSites],
    ["levels of functions", 30, generated.nestedFunctions],
    ["levels of blocks", 200, generated.nestedBlocks],
    ["levels of `?:`", 50, generated.nestedConditionals],
  ];
  const rows = [];
  for (const [what, count, make] of dimensions) {
    const [once, tenfold] = [count, count * 10].map((n) => [TAILLOOP, write(`${n}.js`, make(n)), "-d", OUTPUT]);
    for (const [figure, take, unit, turns] of [["time", wallTime, milliseconds, 7], ["memory", peakMemory, size, 3]]) {
      const { a, b } = await inTurns({ a: () => take(once), b: () => take(tenfold) }, { turns, seconds: 0 });
      rows.push([`${count.toLocaleString("en")} ${what}`, figure, unit(a), unit(b), ...within(b, a, 12)]);
    }
  }
  return { tables: [{ title: "Ten times the input", columns: ["Input", "Figure", "Once", "Ten times", ...VERDICT], rows }] };
}
