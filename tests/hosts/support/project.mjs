// Small projects beside the installed hosts.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { LINK } from "./paths.mjs";

assert.ok(existsSync(LINK), "run `cargo xtask dist` and `node tests/hosts/install.mjs` first");

export const HOSTS = realpathSync(LINK);

/** Imports an installed package. */
export const { default: load } = await import(pathToFileURL(join(HOSTS, "import.mjs")));

export const installed = (path) => join(HOSTS, "node_modules", path);

const temporaries = [];
process.on("exit", () => temporaries.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** Makes a folder that lasts as long as this process. */
export function temporary(parent) {
  const folder = mkdtempSync(join(parent, "scratch-"));
  temporaries.push(folder);
  return folder;
}

const scratch = temporary(HOSTS);

/** Writes the files to a new folder, whose name is one that needs escaping in URLs. */
export function project(files, prefix = "my app é-") {
  return write(mkdtempSync(join(scratch, prefix)), files);
}

export function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}

const { NODE_TEST_CONTEXT: _, ...inherited } = process.env;
const telemetry = ["NEXT", "NUXT", "ASTRO"].map((host) => [`${host}_TELEMETRY_DISABLED`, "1"]);
export const ENV = { ...inherited, ...Object.fromEntries(telemetry), ASTRO_DISABLE_UPDATE_CHECK: "true", DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1" };

/** Runs a program to its end. */
export function run(cwd, program, ...args) {
  const { error, status, stdout, stderr } = spawnSync(program, args, { cwd, env: ENV, encoding: "utf8", timeout: 600_000 });
  if (error) throw error;
  return { status, stdout, stderr, output: stdout + stderr };
}

/** Runs a program that has to succeed, and gives what it printed. */
export function printed(cwd, program, ...args) {
  const { status, stdout, output } = run(cwd, program, ...args);
  assert.equal(status, 0, output);
  return stdout.trim();
}

export const node = (cwd, ...args) => printed(cwd, process.execPath, ...args);
