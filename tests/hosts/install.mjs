// Installs the hosts and the packed tarballs in a folder outside the checkout, as a user would.
// target/hosts links to that folder, so that a later run can keep the hosts.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LINK, tarballs, TEMPLATE } from "./support/paths.mjs";

const lock = (folder) => readFileSync(join(folder, "package-lock.json"), "utf8");
const npm = (...args) =>
  execFileSync("npm", [...args, "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: LINK, stdio: "inherit" });

if (!existsSync(LINK)) {
  rmSync(LINK, { force: true });
  symlinkSync(mkdtempSync(join(tmpdir(), "tailloop-hosts-")), LINK, "junction");
}

if (!existsSync(join(LINK, "node_modules/.package-lock.json")) || lock(LINK) !== lock(TEMPLATE)) {
  cpSync(TEMPLATE, `${LINK}/.`, { recursive: true, dereference: true });
  npm("ci");
}

// Imports a package as a module of that folder would.
writeFileSync(join(LINK, "import.mjs"), "export default (name) => import(name);\n");

// npm keeps a package whose version has not changed.
for (const name of Object.keys(tarballs())) {
  rmSync(join(LINK, "node_modules", name), { recursive: true, force: true });
}
npm("install", "--no-save", ...Object.values(tarballs()));
