// The CLI as a whole process, against @swc/core, a bare parse and @swc/cli.
import { basename, join } from "node:path";
import { asFast, perItem, VERDICT, within } from "../report/targets.mjs";
import { milliseconds, size } from "../report/units.mjs";
import { FUNCTIONS } from "../support/inputs.mjs";
import { BARE_PARSE, MODULES, TAILLOOP } from "../support/paths.mjs";
import { OUTPUT, peakMemory, wallTime, withWarm } from "../support/processes.mjs";
import { inTurns } from "../support/turns.mjs";

const SWC_CLI = [process.execPath, join(MODULES, "@swc/cli/bin/swc.js"), "--no-swcrc", "-C", "jsc.target=esnext"];
const columns = ["Input", "Against", "tailloop", "Other", ...VERDICT];

const row = (label, against, judge, ours, theirs, bound, unit = milliseconds) =>
  [label, against, unit(ours), unit(theirs), ...judge(ours, theirs, bound)];

async function onFile({ kind, label, path }, swcCore) {
  const command = [TAILLOOP, path, "-d", OUTPUT];
  const time = await inTurns({
    ours: () => wallTime(command),
    core: () => swcCore(path),
    parse: () => wallTime([BARE_PARSE, path]),
    oursMapped: () => wallTime([...command, "--source-maps"]),
    coreMapped: () => swcCore(path, { sourceMaps: true }),
  }, { warmUps: 2, turns: 9, seconds: 3 });
  const memory = await inTurns(
    { ours: () => peakMemory(command), parse: () => peakMemory([BARE_PARSE, path]) },
    { warmUps: 0, turns: 3, seconds: 0 },
  );
  const isLarge = kind === "large";
  const values = { tailloop: time.ours, "a bare swc parse": time.parse, "warm @swc/core, no change": time.core };
  return {
    plain: [
      row(label, "warm @swc/core", asFast, time.ours, time.core, isLarge && 4),
      row(label, "bare parse", within, time.ours, time.parse, isLarge && 1.45),
      row(label, "bare parse, peak memory", within, memory.ours, memory.parse, isLarge && 1.3, size),
      ...(kind === "functions" ? [[label, "", milliseconds(time.ours), "", ...perItem(time.ours, FUNCTIONS, 3.5)]] : []),
    ],
    mapped: row(label, "warm @swc/core", asFast, time.oursMapped, time.coreMapped, 2),
    bars: isLarge ? [{ title: `CLI: ${label}`, unit: milliseconds, values }] : [],
  };
}

async function againstSwcCli({ label, path }, bound) {
  const args = [basename(path), "-d", OUTPUT];
  const time = await inTurns({
    tailloop: () => wallTime([TAILLOOP, ...args]),
    "@swc/cli": () => wallTime([...SWC_CLI, "-C", "isModule=unknown", ...args]),
  });
  return {
    row: row(label, "@swc/cli", asFast, time.tailloop, time["@swc/cli"], bound),
    panel: { title: `CLI: ${label}`, unit: milliseconds, values: time },
  };
}

export async function measure(inputs) {
  const { small, ...larger } = inputs.files();
  const files = [];
  await withWarm(["swcCore"], async ({ swcCore }) => {
    for (const file of Object.values(larger)) files.push(await onFile(file, swcCore));
  });
  const tree = await againstSwcCli(inputs.tree(), 3);
  const one = await againstSwcCli(small, 10);
  const note = "tailloop starts, reads and writes. @swc/core is loaded, has the text in memory, and changes nothing.";
  return {
    tables: [
      { title: "CLI on one file", note, columns, rows: files.flatMap(({ plain }) => plain) },
      { title: "CLI with source maps", columns, rows: files.map(({ mapped }) => mapped) },
      { title: "CLI against @swc/cli", columns, rows: [tree.row, one.row] },
    ],
    bars: [...files.flatMap(({ bars }) => bars), tree.panel],
  };
}
