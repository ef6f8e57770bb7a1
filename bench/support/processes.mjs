// Runs and measures other processes. This one stays small, since a large process is slow to fork.
import { fork, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { BENCH, WORK } from "./paths.mjs";

/** Runs a command to its end, and requires that it succeeds. */
export function run([program, ...args], options = {}) {
  const result = spawnSync(program, args, { cwd: WORK, encoding: "utf8", maxBuffer: Infinity, ...options });
  if (result.error) throw new Error(`cannot run ${program}: ${result.error.message}`);
  if (result.status === 0) return result;
  const output = (result.stderr + result.stdout).slice(0, 2000);
  throw new Error(`${program} ${args.join(" ")} ended with ${result.signal ?? result.status}:\n${output}`);
}

/** Commands write below this folder, which is gone at each start: no tool gains from an earlier run. */
export const OUTPUT = "output";

function clearOutput() {
  rmSync(join(WORK, OUTPUT), { recursive: true, force: true });
}

/** Milliseconds from the start of a process to its end. */
export function wallTime(command) {
  clearOutput();
  const started = performance.now();
  run(command);
  return performance.now() - started;
}

/** The most bytes that a process held in memory, as GNU time reports it. */
export function peakMemory(command) {
  clearOutput();
  const { stderr } = run([process.platform === "darwin" ? "gtime" : "time", "--format", "%M", ...command]);
  return 1024 * Number(stderr.trim().split("\n").at(-1));
}

const child = (name) => join(BENCH, "children", `${name}.mjs`);

/** Runs a script of children/ in a new Node, and gives the JSON that it prints. */
export function ask(name, ...args) {
  return JSON.parse(run([process.execPath, child(name), ...args]).stdout);
}

/**
 * Keeps each of the named tools warm in a process of its own while `use` runs. `use` gets
 * `{ name: (path, options) => milliseconds }`.
 */
export async function withWarm(names, use) {
  const workers = names.map((name) => fork(child("warm"), [name], { cwd: WORK }));
  const timer = (worker, name) => (path, options) =>
    new Promise((resolve, reject) => {
      worker.removeAllListeners("exit").once("exit", () => reject(new Error(`${name} failed on ${path}`)));
      worker.once("message", resolve).send({ path, options });
    });
  try {
    return await use(Object.fromEntries(names.map((name, index) => [name, timer(workers[index], name)])));
  } finally {
    for (const worker of workers) worker.kill();
  }
}
