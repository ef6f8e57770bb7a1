// Builds the site. The package's tailloop.wasm must have been built.

import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

import { licencesOf } from "./licences.js";
import { writeManual } from "./manual.js";
import { PLAYGROUND, ROOT, SITE } from "./paths.js";

/** @satisfies {import("esbuild").BuildOptions} */
const COMMON = {
  absWorkingDir: PLAYGROUND,
  outdir: SITE,
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2022",
  alias: { tailloop: "../npm/tailloop/src/browser.js" },
};

/**
 * A program's `function setTimeout` or `class Map` replaces the global of that name, so the runner
 * and its libraries keep their own.
 */
const KEPT_GLOBALS = `Array, BigInt, Blob, Boolean, Date, Error, Function, JSON, Map, Math, Number, Object,
  Promise, Reflect, RegExp, Set, String, Symbol, URL, performance`.replaceAll(/\s/g, "");

rmSync(SITE, { recursive: true, force: true });
const bundles = await Promise.all([
  build({
    ...COMMON,
    format: "esm",
    splitting: true,
    entryPoints: {
      page: "src/page/main.js",
      compiler: "src/compiler/worker.js",
      style: "src/styles/playground.css",
      manual: "src/styles/manual.css",
    },
  }),
  build({ ...COMMON, entryPoints: { frame: "src/sandbox/frame.js" } }),
  build({
    ...COMMON,
    entryPoints: { runner: "src/sandbox/runner/main.js" },
    banner: { js: `{const {${KEPT_GLOBALS}} = self;` },
    footer: { js: "}" },
  }),
]);
copyFileSync(join(PLAYGROUND, "src/index.html"), join(SITE, "index.html"));
copyFileSync(join(ROOT, "npm/tailloop/tailloop.wasm"), join(SITE, "tailloop.wasm"));
writeFileSync(join(SITE, "licences.txt"), licencesOf(bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
writeManual(join(SITE, "manual"));
