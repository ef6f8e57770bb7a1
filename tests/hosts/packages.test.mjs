// The tarballs are fit to publish.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { tarballs } from "./support/paths.mjs";
import { HOSTS, installed, node, printed, project } from "./support/project.mjs";

const BUNDLERS = ["vite", "rollup", "rolldown", "webpack", "rspack", "esbuild", "bun"];

for (const [name, wasm, limit] of [
  ["tailloop", "tailloop.wasm", 3_500_000],
  ["swc-plugin-tailloop", "swc_plugin_tailloop.wasm", 2_000_000],
]) {
  describe(name, () => {
    test(`its wasm is at most ${limit} bytes`, () => {
      const { size } = statSync(installed(`${name}/${wasm}`));
      assert.ok(size <= limit, `it is ${size}`);
    });

    test("it has its licences, and no script or native binary", () => {
      const files = readdirSync(installed(name), { recursive: true }).filter((file) => !file.includes("node_modules"));
      const others = files.filter((file) => statSync(installed(`${name}/${file}`)).isFile() && !/\.(c?js|d\.c?ts)$/.test(file));
      assert.deepEqual(others.sort(), ["LICENSE-APACHE", "LICENSE-MIT", "README.md", "package.json", wasm]);
      assert.equal(JSON.parse(readFileSync(installed(`${name}/package.json`))).scripts, undefined);
    });
  });
}

for (const [name, tarball] of Object.entries(tarballs())) {
  test(`publint and npm publish --dry-run accept ${name}`, () => {
    node(HOSTS, installed(".bin/publint"), "run", tarball, "--strict");
    assert.match(printed(HOSTS, "npm", "publish", "--dry-run", "--offline", tarball), new RegExp(`\\+ ${name}@`));
  });

  test(`@arethetypeswrong/cli accepts ${name}`, () => {
    node(HOSTS, installed(".bin/attw"), tarball, "--no-definitely-typed");
  });
}

test("with nothing else installed, every entry loads by import and by require", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "tailloop-alone-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "package.json"), "{}");
  printed(folder, "npm", "install", "--prefer-offline", tarballs().tailloop);
  const script = `for (const name of ${JSON.stringify(BUNDLERS)}) {
      const plugin = require("tailloop/" + name);
      import("tailloop/" + name).then((module) => console.log(module.default === plugin && typeof plugin()));
    }
    for (const name of ["babel", "eslint"]) {
      import("tailloop/" + name).then((module) => assert.equal(module.default, require("tailloop/" + name)));
    }`;
  assert.deepEqual(node(folder, "--import", "tailloop/register", "-e", script).split("\n"), BUNDLERS.map(() => "object"));
});

test("the declarations fit each bundler's own types", () => {
  const folder = project({
    "tsconfig.json": { compilerOptions: { strict: true, noEmit: true, skipLibCheck: true, module: "nodenext", types: [] } },
    "main.mts": `import "tailloop/register";
      import { init, transform, type TransformError } from "tailloop";
      ${[...BUNDLERS, "babel", "eslint"].map((name) => `import ${name} from "tailloop/${name}";`).join("\n")}
      await init(new URL("file:///tailloop.wasm"));
      const mappings: string | undefined = transform("", { mode: "annotated", sourceMap: true }).map?.mappings;
      const line = (error: TransformError): number => error.line;
      // @ts-expect-error
      transform("", { mode: "some" });
      // @ts-expect-error
      vite({ mood: "all" });
      const a: import("vite").UserConfig = { plugins: [vite({ include: [/a/, "b"] })] };
      const b: import("rollup").RollupOptions = { plugins: [rollup()] };
      const c: import("rolldown").RolldownOptions = { plugins: [rolldown()] };
      const d: import("webpack").Configuration = { plugins: [webpack()] };
      const e: import("@rspack/core").Configuration = { plugins: [rspack()] };
      const f: import("esbuild").BuildOptions = { plugins: [esbuild()] };
      const g: import("eslint").Linter.Config[] = [eslint.configs.recommended, { plugins: { tailloop: eslint } }];
      const h: import("@babel/core").TransformOptions = { plugins: [[babel, { mode: "all" }]] };`,
    "common.cts": `import tailloop = require("tailloop/webpack"); tailloop({ mode: "all" });`,
  });
  assert.equal(node(folder, installed("typescript/bin/tsc")), "");
});

test("CommonJS TypeScript under node16 compiles and runs", () => {
  const folder = project({
    "package.json": {},
    "tsconfig.json": { compilerOptions: { strict: true, module: "node16", types: [] } },
    "main.ts": `import "tailloop/register";
      import { explain, transform, type Mode } from "tailloop";
      import vite from "tailloop/vite";
      import eslint from "tailloop/eslint";
      import webpack = require("tailloop/webpack");
      const mode: Mode = "all";
      // @ts-expect-error
      void (() => webpack({ mode: "some" }));
      console.log(transform("", { mode }).changed, explain("").errors, vite()[0].name, eslint.meta.name, typeof webpack().apply);`,
  });
  assert.equal(node(folder, installed("typescript/bin/tsc")), "");
  assert.equal(node(folder, "main.js"), "false [] tailloop tailloop function");
});
