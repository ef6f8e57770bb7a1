// A scratch folder to run the CLI in, and the programs that most tests give it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { TAILLOOP, tailloop } from "../support/cli.mjs";

/** Overflows the stack unless it is looped, and then prints `TOTAL`. */
export const SUM = `function sum(n, total) {
  if (n === 0) return total;
  return sum(n - 1, total + n);
}
console.log(sum(1000000, 0));
`;
export const TOTAL = "500000500000\n";
export const PLAIN = "var  nothing = 'to do' // here\n";
export const BROKEN = "var a = 1;\nvar b = ;\n";

export const unixOnly = { skip: process.platform === "win32" };
export const linuxOnly = { skip: process.platform !== "linux" };

/** Makes a folder with `files`, which is removed when the test `t` ends. */
export function project(t, files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "tailloop-")));
  t.after(() => fs.rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  const self = {
    root,
    path,
    write(name, contents) {
      fs.mkdirSync(dirname(path(name)), { recursive: true });
      fs.writeFileSync(path(name), contents);
    },
    bytes: (name) => fs.readFileSync(path(name)),
    read: (name) => fs.readFileSync(path(name), "utf8"),
    has: (name) => fs.existsSync(path(name)),
    mode: (name) => fs.statSync(path(name)).mode & 0o777,
    list: (folder = ".") =>
      fs
        .readdirSync(path(folder), { recursive: true })
        .filter((name) => !fs.lstatSync(join(root, folder, name)).isDirectory())
        .map((name) => name.replaceAll(sep, "/"))
        .sort(),
    /** `command` is a list of arguments, or a string of them. */
    run: (command, options) => tailloop(words(command), { cwd: root, ...options }),
    /** Like `run`, and requires success. */
    build(command, options) {
      const result = self.run(command, options);
      assert.equal(result.status, 0, String(result.stderr));
      return result;
    },
    /** Runs a shell script in which `"$0"` is the CLI. */
    shell: (script) => spawnSync("sh", ["-c", script, TAILLOOP], { cwd: root, encoding: "utf8" }),
    node: (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" }),
  };
  for (const [name, contents] of Object.entries(files)) self.write(name, contents);
  return self;
}

export const words = (command) => (Array.isArray(command) ? command : command.split(" ").filter(Boolean));

/** Waits until `condition` holds. The deadline only turns a hang into a failure. */
export async function until(condition, describe = () => String(condition)) {
  for (const deadline = Date.now() + 60_000; !condition(); ) {
    assert.ok(Date.now() < deadline, `still waiting for: ${describe()}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}
