// Runs the benchmarks on what is already built. `cargo xtask bench` builds first, and then runs this.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chart } from "./report/chart.mjs";
import { machine } from "./report/machine.mjs";
import { markdown } from "./report/markdown.mjs";
import { realInputs } from "./support/inputs.mjs";
import { install } from "./support/install.mjs";
import { OUT, WORK } from "./support/paths.mjs";

const SUITES = ["cli", "wasm", "plugin", "vite", "hosts", "scaling", "emitted", "depth", "stacksafe", "marked", "tsc", "conformance"];
const USAGE = `Usage: cargo xtask bench [SUITE…] [--held-out]
       node bench/main.mjs [SUITE…] [--held-out]    to skip the builds

Suites: ${SUITES.join(", ")}

  --held-out  Use the second set of real inputs, which is not for tuning
  --check     Only check the arguments

TAILLOOP, BARE_PARSE, NODE_20, NODE_24 and JSC name programs to use in place of the usual ones.`;

function readArguments() {
  try {
    const options = { "held-out": { type: "boolean" }, check: { type: "boolean" } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !SUITES.includes(name));
    if (unknown) throw new Error(`there is no suite called ${unknown}`);
    return { heldOut: values["held-out"], check: values.check, suites: positionals.length ? positionals : SUITES };
  } catch (error) {
    console.error(`error: ${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}

const { heldOut, check, suites } = readArguments();
if (check) process.exit();

install();
process.on("exit", () => rmSync(WORK, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));
mkdirSync(WORK, { recursive: true });

const sections = [machine()];
const panels = [];
console.log(sections[0]);
for (const name of suites) {
  const started = performance.now();
  const { measure } = await import(`./suites/${name}.mjs`);
  const { tables, bars = [] } = await measure(realInputs(heldOut));
  sections.push(tables.map(markdown).join("\n"));
  panels.push(...bars);
  console.log(sections.at(-1));
  console.error(`${name} took ${Math.round((performance.now() - started) / 1000)} s\n`);
}

// A run of some suites does not overwrite the report of a full one.
const stem = join(OUT, [suites === SUITES ? "all" : suites.join("-"), ...(heldOut ? ["held-out"] : [])].join("-"));
writeFileSync(`${stem}.md`, sections.join("\n"));
if (panels.length > 0) writeFileSync(`${stem}.svg`, chart(panels));
console.error(`Wrote ${stem}.md${panels.length > 0 ? " and .svg" : ""}`);
