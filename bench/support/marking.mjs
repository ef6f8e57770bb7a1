// Puts `@stacksafe` on every function of a file that accepts it.
import { spawnSync } from "node:child_process";
import { TAILLOOP } from "./paths.mjs";

function explain(input) {
  const { stdout } = spawnSync(TAILLOOP, ["--explain", "--format", "json"], { input, encoding: "utf8", maxBuffer: Infinity });
  return JSON.parse(stdout).files[0].functions;
}

function mark(source, functions) {
  const lines = source.split("\n");
  for (const { line, column } of functions.toSorted((a, b) => b.column - a.column)) {
    lines[line - 1] = `${lines[line - 1].slice(0, column - 1)}/** @stacksafe */ ${lines[line - 1].slice(column - 1)}`;
  }
  return lines.join("\n");
}

/** Gives the marked text, and for each recursive function its form or the code of its refusal. */
export function markAll(source) {
  const functions = explain(source);
  const trials = new Map(explain(mark(source, functions)).map((trial) => [`${trial.line} ${trial.name}`, trial]));
  const fates = functions.map(({ line, name }) => {
    const { marked, form, calls } = trials.get(`${line} ${name}`);
    const refusal = marked ? calls.find(({ reason }) => reason)?.reason.code : "stray-marker";
    return refusal ? { isAccepted: false, label: `refused: ${refusal}` } : { isAccepted: true, label: `accepted: ${form}` };
  });
  return { marked: mark(source, functions.filter((_, index) => fates[index].isAccepted)), fates: fates.map(({ label }) => label) };
}
