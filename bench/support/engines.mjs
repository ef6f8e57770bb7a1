// Finds the engines that run emitted code, and runs programs in them.
import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { write } from "./inputs.mjs";
import { TAILLOOP } from "./paths.mjs";
import { run } from "./processes.mjs";

function node(major) {
  const cached = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), `tailloop/node-${major}/bin/node`);
  for (const program of [process.env[`NODE_${major}`], process.execPath, cached].filter(Boolean)) {
    const version = spawnSync(program, ["--version"], { encoding: "utf8" }).stdout?.trim();
    if (version?.startsWith(`v${major}.`)) return { name: `Node ${version.slice(1)}`, program, isNode: true };
  }
  throw new Error(`set NODE_${major} to a Node ${major}, or run \`cargo xtask bench\`, which installs one`);
}

function javaScriptCore() {
  const program = process.env.JSC ?? "jsc";
  return spawnSync(program, ["-e", "0"]).status === 0 ? [{ name: "JavaScriptCore", program, isNode: false }] : [];
}

export const nodes = () => [node(20), node(24)];
export const engines = () => [...nodes(), ...javaScriptCore()];

/** Gives tailloop's output, and the form that it chose. */
export function loop(source) {
  const code = run([TAILLOOP], { input: source }).stdout;
  return { code, form: code === source ? "left" : /\b_step\d*\b/.test(code) ? "stepped" : "inline" };
}

/** Runs `source` and then the expression `driver` in a new process, and gives the driver's value. */
export function evaluate(engine, source, driver, flags = []) {
  // In a function, where names are as cheap as in a module.
  const value = `(function () {\n${source}\nreturn ${driver};\n})()`;
  const path = write("program.cjs", `${engine.isNode ? "console.log" : "print"}(JSON.stringify(${value}));`);
  return JSON.parse(run([engine.program, ...flags, path]).stdout);
}
