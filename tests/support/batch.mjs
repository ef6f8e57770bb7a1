// Transforms many sources with one run of the CLI.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { tailloop } from "./cli.mjs";

/** Calls `use` with a folder that has each `{ name, source }` under in/. */
export function inFolder(files, use) {
  const cwd = mkdtempSync(join(tmpdir(), "tailloop-"));
  try {
    for (const { name, source } of files) {
      mkdirSync(dirname(join(cwd, "in", name)), { recursive: true });
      writeFileSync(join(cwd, "in", name), source);
    }
    return use(cwd);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Gives the output for each `{ name, source }`, or `undefined` where the CLI refused the file. */
export function transformAll(files, flags = []) {
  if (files.length === 0) return [];
  return inFolder(files, (cwd) => {
    const { status, stderr } = tailloop(["in", "-d", "out", ...flags], { cwd });
    const outputs = files
      .map(({ name }) => join(cwd, "out", flags.includes("es5") ? name.replace(/ts(?=x?$)/, "js") : name))
      .map((path) => (existsSync(path) ? readFileSync(path, "utf8") : undefined));
    if (status === (outputs.includes(undefined) ? 1 : 0)) return outputs;
    // A crash takes the whole batch with it: find the files that cause it.
    const alone = files.map((file) => transformOne(file, flags));
    if (alone.every(({ status }) => status === 0 || status === 1)) throw new Error(`status ${status}: ${stderr}`);
    return alone.map(({ status, stdout }) => (status === 0 ? stdout : undefined));
  });
}

/** Passes one `{ name, source }` through standard input. */
export function transformOne({ name, source }, flags = []) {
  return tailloop(["-f", name, ...flags], { input: source, env: { ...process.env, NO_COLOR: "1" } });
}
