// The real code that is measured, copied out of npm packages.
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { functions } from "../programs/generated.mjs";
import { size } from "../report/units.mjs";
import { MODULES, WORK } from "./paths.mjs";

const USUAL = {
  small: "lodash-es/_baseFlatten.js",
  library: "react-dom/cjs/react-dom-client.development.js",
  minified: "prettier/plugins/typescript.js",
  large: "typescript/lib/typescript.js",
  tree: "core-js",
  app: "lodash-es/lodash.js",
  project: "rxjs/src/index.ts",
};

const HELD_OUT = {
  small: "ramda/es/internal/_makeFlat.js",
  library: "lodash/lodash.js",
  minified: "chart.js/dist/chart.umd.min.js",
  large: "@babel/standalone/babel.js",
  tree: "date-fns",
  app: "ramda/es/index.js",
  project: "zod/src/v3/index.ts",
};

export const FUNCTIONS = 10_000;
const SMALL_FILE_BYTES = 32_000;
const count = (number) => number.toLocaleString("en");
const packageOf = (path) => path.match(/^(@[^/]+\/)?[^/]+/)[0];

/** Writes a file for this run, and gives its path. */
export function write(name, text) {
  const path = join(WORK, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** Without its link to a source map, which some tools would follow and others not. */
const read = (path) => readFileSync(join(MODULES, path), "utf8").replace(/^\/\/# sourceMappingURL=.*/m, "");

function file(kind, name, text) {
  return { kind, label: `${name}, ${size(Buffer.byteLength(text))}`, path: write(`${kind}.js`, text) };
}

function copyScripts(folder, copy) {
  const isWanted = (name) => {
    const stats = statSync(join(MODULES, folder, name));
    return /\.[cm]?js$/.test(name) && stats.isFile() && stats.size < SMALL_FILE_BYTES;
  };
  const names = readdirSync(join(MODULES, folder), { recursive: true }).filter(isWanted);
  // One extension, since the tools differ in which others they take.
  for (const name of names) write(join(copy, name.replace(/\.([cm])js$/, "-$1.js")), read(join(folder, name)));
  return names.length;
}

export function realInputs(heldOut) {
  const set = heldOut ? HELD_OUT : USUAL;
  const real = (kind, name = basename(set[kind])) => file(kind, name, read(set[kind]));
  return {
    /** Each is `{ kind, label, path }`. */
    files: () => ({
      small: real("small"),
      library: real("library", packageOf(set.library)),
      minified: real("minified", `${packageOf(set.minified)} minified`),
      large: real("large"),
      functions: file("functions", `${count(FUNCTIONS)} tail-recursive functions`, functions(FUNCTIONS)),
    }),
    tree: () => ({ label: `${set.tree}, ${count(copyScripts(set.tree, "tree"))} files`, path: join(WORK, "tree") }),
    app() {
      copyScripts(dirname(set.app), "app");
      return { label: packageOf(set.app), entry: join(WORK, "app", basename(set.app)) };
    },
    /** A copy, since tools pass over what lies in node_modules. */
    project() {
      cpSync(join(MODULES, dirname(set.project)), join(WORK, "project"), { recursive: true });
      return { label: packageOf(set.project), entry: join(WORK, "project", basename(set.project)) };
    },
  };
}
