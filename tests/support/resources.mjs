// Runs a program in a Node of its own, to see what it does to the heap and to the stack.
import { spawnSync } from "node:child_process";

function run(prelude, code, flags) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...flags, "-"], { input: `${prelude}\n{\n${code}\n}`, encoding: "utf8" });
  return { status, stdout, stderr };
}

export const inSmallHeap = (code) => run("", code, ["--max-old-space-size=64"]);

const WATCH = `var watched = [];
  var watch = (name, value) => (watched.push([name, new WeakRef(value)]), value);
  var afterCollection = (then) => setTimeout(() => {
    gc();
    for (const [name, value] of watched) console.log(name, value.deref() ? "is alive" : "was collected");
    then();
  }, 1);`;

/** The program passes objects through `watch(name, object)`, and ends with `afterCollection(callback)`. */
export const collected = (code) => run(WATCH, code, ["--expose-gc"]);

const MEASURE = `var levels, level = () => void levels++;
  var measure = (descend) => {
    levels = 0;
    try { descend(); } catch (error) { if (error instanceof RangeError) return console.log(levels); throw error; }
  };`;

/** The program calls `level()` on each level of what it passes to `measure`. A compiler would vary the frames. */
export function depths(code) {
  const { stdout, stderr } = run(MEASURE, code, ["--jitless", "--no-expose-wasm"]);
  if (!stdout) throw new Error(stderr);
  return stdout.trim().split("\n").map(Number);
}
