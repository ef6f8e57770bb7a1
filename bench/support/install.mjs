// Installs the peers, the inputs and the tarballs of `cargo xtask dist`, unless they are up to date.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { BENCH, DIST, MODULES } from "./paths.mjs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isInstalled = (path) => modified(path) <= modified(join(MODULES, ".package-lock.json"));
const npm = (...args) => execFileSync("npm", [...args, "--no-audit", "--no-fund"], { cwd: BENCH, stdio: [0, 2, 2] });

export function install() {
  if (!isInstalled(join(BENCH, "package-lock.json"))) npm("ci");

  const tarballs = existsSync(DIST) ? readdirSync(DIST).map((name) => join(DIST, name)) : [];
  const folders = ["tailloop", "swc-plugin-tailloop"].map((name) => join(MODULES, name));
  if (tarballs.length === 0 || (tarballs.every(isInstalled) && folders.every(existsSync))) return;
  // npm keeps a package whose version has not changed.
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  npm("install", "--no-save", ...tarballs);
}
