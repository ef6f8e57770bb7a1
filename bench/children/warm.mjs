// Holds one tool, and times it on each file that the parent names. Reading the file does not count.
import { readFileSync } from "node:fs";
import { TOOLS } from "../support/tools.mjs";

const loading = TOOLS[process.argv[2]]();

process.on("message", async ({ path, options }) => {
  const transform = await loading;
  const source = readFileSync(path, "utf8");
  const started = performance.now();
  transform(source, options);
  process.send(performance.now() - started);
});
