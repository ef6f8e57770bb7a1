// How the CLI's time and memory grow with ten times the input.
import { readFileSync } from "node:fs";
import * as generated from "../programs/generated.mjs";
import { VERDICT, within } from "../report/targets.mjs";
import { milliseconds, size } from "../report/units.mjs";
import { write } from "../support/inputs.mjs";
import { TAILLOOP } from "../support/paths.mjs";
import { OUTPUT, peakMemory, wallTime } from "../support/processes.mjs";
import { inTurns } from "../support/turns.mjs";

/** Turns a command that has to end with status 1 into one that succeeds. */
const refused = (command) => ["sh", "-c", '"$@"; test $? = 1', "sh", ...command];
const ES5 = ["--target", "es5"];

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
    ["broken markers on one line", 4000, generated.brokenMarkers, { fails: true }],
    ["comparisons in a TypeScript list, refused", 2000, generated.comparisons, { extension: "ts", fails: true }],
    ["nests of 249 `if`s, to ES5", 5, (count) => generated.nestedIfs(249).repeat(count), { flags: ES5 }],
    ["levels of `if`, to ES5, refused", 400, generated.nestedIfs, { flags: ES5, fails: true }],
  ];
  const rows = [];
  for (const [what, count, make, { extension = "js", flags = [], fails = false } = {}] of dimensions) {
    const [once, tenfold] = [count, count * 10].map((n) => {
      const command = [TAILLOOP, write(`${n}.${extension}`, make(n)), "-d", OUTPUT, ...flags];
      return fails ? refused(command) : command;
    });
    for (const [figure, take, unit, turns] of [["time", wallTime, milliseconds, 7], ["memory", peakMemory, size, 3]]) {
      const { a, b } = await inTurns({ a: () => take(once), b: () => take(tenfold) }, { turns, seconds: 0 });
      rows.push([`${count.toLocaleString("en")} ${what}`, figure, unit(a), unit(b), ...within(b, a, 12)]);
    }
  }
  return { tables: [{ title: "Ten times the input", columns: ["Input", "Figure", "Once", "Ten times", ...VERDICT], rows }] };
}
