// `node xtask/npm/pack.mjs FOLDER [TARGET=PROGRAM]…` packs every npm package into FOLDER: one for
// each build of the command, and the two whose WebAssembly modules are already in npm/.

import { execSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { packageName, PLATFORMS, programName } from "./platforms.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const LICENCES = ["LICENSE-APACHE", "LICENSE-MIT"];
const VERSION = /^version = "(.*)"/m.exec(fs.readFileSync(join(ROOT, "Cargo.toml"), "utf8"))?.[1];

const [destination, ...builds] = process.argv.slice(2);
const staging = fs.mkdtempSync(join(tmpdir(), "tailloop-pack-"));
try {
  if (!destination) throw new Error("expected a folder, and then TARGET=PROGRAM for each build");
  fs.mkdirSync(destination, { recursive: true });
  const commands = builds.flatMap(packCommand);
  // Only those that exist: Yarn fails on an optional dependency that it cannot find.
  const optionalDependencies = Object.fromEntries(commands.map((name) => [name, VERSION]));
  packFolder("tailloop", { optionalDependencies });
  packFolder("swc-plugin-tailloop");
} catch (error) {
  console.error(`error: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
} finally {
  fs.rmSync(staging, { recursive: true });
}

/**
 * @param {string} build
 * @returns {string[]} the package's name, if the target has one
 */
function packCommand(build) {
  const [target, program] = build.split(/=(.*)/s);
  const platform = PLATFORMS[target];
  if (!platform) {
    console.error(`warning: ${target} gets no package, so \`npx tailloop\` will not run there`);
    return [];
  }
  const { os, cpu, libc } = platform;
  const [name, file] = [packageName(platform), programName(platform)];
  const description = `The tailloop command for ${target}`;

  const folder = join(staging, name);
  fs.cpSync(program, join(folder, file), { dereference: true });
  // A program loses its mode on the way from one machine of a workflow to the next.
  fs.chmodSync(join(folder, file), 0o755);
  const readme = `# ${name}\n\n${description}. Install \`tailloop\`, which picks the right one.\n`;
  fs.writeFileSync(join(folder, "README.md"), readme);
  pack(folder, {
    name,
    version: VERSION,
    description,
    license: manifestOf("tailloop").license,
    os: [os],
    cpu: [cpu],
    libc: libc && [libc],
    files: [file, ...LICENCES],
    // Yarn cannot run a program from inside an archive.
    preferUnplugged: true,
  });
  return [name];
}

/**
 * @param {string} name
 * @param {object} fields to add to its package.json
 */
function packFolder(name, fields = {}) {
  const manifest = manifestOf(name);
  if (manifest.version !== VERSION) {
    throw new Error(`npm/${name} is at ${manifest.version}, but Cargo.toml is at ${VERSION}`);
  }
  const folder = join(staging, name);
  for (const file of ["README.md", ...manifest.files.filter((it) => !it.startsWith("LICENSE"))]) {
    fs.cpSync(join(ROOT, "npm", name, file), join(folder, file), { recursive: true });
  }
  pack(folder, { ...manifest, ...fields });
}

/**
 * @param {string} name
 * @returns {{ version: string, license: string, files: string[] }}
 */
function manifestOf(name) {
  return JSON.parse(fs.readFileSync(join(ROOT, "npm", name, "package.json"), "utf8"));
}

/**
 * @param {string} folder
 * @param {object} manifest
 */
function pack(folder, manifest) {
  for (const licence of LICENCES) fs.cpSync(join(ROOT, licence), join(folder, licence));
  fs.writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  // On Windows npm needs a shell, which must not see a path.
  const env = { ...process.env, npm_config_pack_destination: resolve(destination) };
  execSync("npm pack --loglevel warn", { cwd: folder, env, stdio: "inherit" });
}
