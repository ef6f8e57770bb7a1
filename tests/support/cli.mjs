// Finds and runs the CLI under test.
import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The root of the repository. */
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The path of the CLI. */
export const TAILLOOP = resolve(process.env.TAILLOOP ?? join(ROOT, "target/debug/tailloop"));

/** Runs the CLI to its end. `options` are those of `spawnSync`, such as `input` and `cwd`. */
export function tailloop(args, options = {}) {
  const { error, status, signal, stdout, stderr } = spawnSync(TAILLOOP, args, {
    encoding: "utf8",
    maxBuffer: Infinity,
    ...options,
  });
  // The CLI may end without reading its standard input.
  if (error && error.code !== "EPIPE") throw error;
  return { status, signal, stdout, stderr };
}
