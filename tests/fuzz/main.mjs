// npm run fuzz -- [--seed N] [--count N] [--build NAME|all]… [--stacksafe] [--types] [--faults N]
import { parseArgs } from "node:util";
import { BUILDS } from "../support/compilers.mjs";
import { describe, fuzz } from "./fuzz.mjs";
import { shrink } from "./shrink.mjs";
import { fuzzTypes } from "./types.mjs";

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "0" },
    count: { type: "string", default: "100000" },
    build: { type: "string", multiple: true, default: [] },
    stacksafe: { type: "boolean" },
    types: { type: "boolean" },
    faults: { type: "string", default: "1" },
  },
});
const [seed, count, mostFaults] = [values.seed, values.count, values.faults].map(Number);
const builds = values.build.includes("all") ? Object.keys(BUILDS) : values.build;
if (![seed, count, mostFaults].every(Number.isSafeInteger) || count < 1 || !builds.every((build) => build in BUILDS)) {
  console.error(`--seed, --count and --faults take whole numbers, and --build "all" or one of: ${Object.keys(BUILDS).join(", ")}`);
  process.exit(2);
}

const list = (counts) => Object.entries(counts).map(([what, number]) => `${number} ${what}`).join(", ");
const summary = ({ counts, compared = {}, faults }) => [list(counts), list(compared), `${faults.length} faults`].filter(Boolean).join("; ");

const seeds = ({ faults }) => faults.slice(-5).map((fault) => ` ${fault.seed}`).join("");
const onProgress = (soFar) => console.error(summary(soFar) + seeds(soFar));
const result = values.types ? fuzzTypes({ seed, count, stacksafe: values.stacksafe }) : await fuzz({ seed, count, stacksafe: values.stacksafe, builds, mostFaults, onProgress });
for (const fault of result.faults) console.log(`seed ${fault.seed}: ${fault.fault}`);
// Shrinking takes a while, so a survey of many faults shows only the first.
for (const fault of result.faults.slice(0, 1)) {
  console.log(`\n${describe(values.types ? fault : { ...(await shrink(fault)), seed: fault.seed })}`);
}
console.log(`From seed ${seed}: ${summary(result)}`);
process.exitCode = result.faults.length > 0 ? 1 : 0;
