// npm run fuzz -- [--seed N] [--count N]
import { parseArgs } from "node:util";
import { fuzz } from "./fuzz.mjs";

const options = { seed: { type: "string", default: "0" }, count: { type: "string", default: "100000" } };
const { values } = parseArgs({ options });
const [seed, count] = [values.seed, values.count].map(Number);
if (!Number.isSafeInteger(seed) || !Number.isSafeInteger(count) || count < 1) {
  console.error("--seed takes a whole number, and --count one above 0");
  process.exit(2);
}

const summary = (counts) => Object.entries(counts).map(([outcome, number]) => `${number} ${outcome}`).join(", ");
try {
  const counts = await fuzz({ seed, count, onProgress: (soFar) => console.error(summary(soFar)) });
  console.log(`No difference in ${count} programs from seed ${seed}: ${summary(counts)}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
