// The TypeScript compiler with its tail calls looped, against the original, on a real project.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { VERDICT, within } from "../report/targets.mjs";
import { milliseconds } from "../report/units.mjs";
import { MODULES, TAILLOOP, WORK } from "../support/paths.mjs";
import { OUTPUT, run, wallTime } from "../support/processes.mjs";
import { inTurns } from "../support/turns.mjs";

const FLAGS = "--strict --declaration --skipLibCheck --target es2022 --module preserve --outDir".split(" ");

function copyOfCompiler(name) {
  cpSync(join(MODULES, "typescript"), join(WORK, name), { recursive: true });
  return join(WORK, name, "lib/_tsc.js");
}

function emitted(command) {
  wallTime(command);
  const entries = readdirSync(join(WORK, OUTPUT), { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => readFileSync(join(parentPath, name)));
}

export async function measure(inputs) {
  const { label, entry } = inputs.project();
  const [original, looped] = [copyOfCompiler("original"), copyOfCompiler("looped")];
  run([TAILLOOP, looped, "--write"]);
  assert.ok(!readFileSync(looped).equals(readFileSync(original)), "tailloop changed nothing in the compiler");

  // An empty folder of types, or the compiler would read all those that are installed.
  const command = (compiler) => [process.execPath, compiler, entry, "--typeRoots", OUTPUT, ...FLAGS, OUTPUT];
  assert.deepEqual(emitted(command(looped)), emitted(command(original)));
  const timer = (compiler) => () => wallTime(command(compiler));
  const time = await inTurns(
    { looped: timer(looped), original: timer(original), again: timer(original) },
    { warmUps: 0, turns: 5 },
  );
  const row = (what, ours, bound) =>
    [what, milliseconds(ours), milliseconds(time.original), ...within(ours, time.original, bound)];
  const rows = [row("transformed", time.looped, 1), row("the original again, to show the noise", time.again)];
  const note = `It checks and compiles ${label}. Both versions write the same files.`;
  return { tables: [{ title: "The TypeScript compiler", note, columns: ["Compiler", "Time", "Original", ...VERDICT], rows }] };
}
