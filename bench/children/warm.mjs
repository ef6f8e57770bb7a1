// Holds one tool, and times it on each file that the parent names. Reading the file does not count.
import { readFileSync } from "node:fs";
import { TOOLS } from "../support/tools.mjs";

/** One call on a small file would mostly time the waking of this process. */
const SHORTEST_MS = 10;

const loading = TOOLS[process.argv[2]]();

process.on("message", async ({ path, options }) => {
  const transform = await loading;
  const source = readFileSync(path, "utf8");
  const started = performance.now();
  let calls = 0;
  do {
    transform(source, options);
    calls++;
  } while (performance.now() - started < SHORTEST_MS);
  process.send((performance.now() - started) / calls);
});
