// Installs this platform's tarballs from target/dist outside the checkout, and builds the app with
// `npx tailloop`. The release workflow runs it on each platform, with nothing but Node 24 and npm.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { APP_ANSWER } from "./support/app.mjs";
import { tarballs } from "./support/paths.mjs";

const folder = mkdtempSync(join(tmpdir(), "tailloop-released-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const shell = (command) => execSync(command, { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();

// npm leaves out an optional package that is for another platform.
const { tailloop, "swc-plugin-tailloop": _, ...commands } = tarballs();
const optionalDependencies = Object.fromEntries(Object.entries(commands).map(([name, path]) => [name, `file:${path}`]));
const manifest = { type: "module", dependencies: { tailloop: `file:${tailloop}` }, optionalDependencies };
writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
cpSync(join(import.meta.dirname, "app"), folder, { recursive: true });
shell("npm install");

shell("npx --no tailloop src -d dist");
assert.equal(shell("node dist/index.ts"), APP_ANSWER);
assert.equal(shell("node --import tailloop/register src/index.ts"), APP_ANSWER);
assert.throws(() => shell("npx --no tailloop src --nonsense"), { status: 2 });
