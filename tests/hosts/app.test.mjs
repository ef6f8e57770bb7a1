// The app, with both markers, in the bundlers, the swc plugin and Node. The other hosts' own files
// have it too.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { APP, APP_ANSWER, appTest } from "./support/app.mjs";
import { bundlers } from "./support/bundlers.mjs";
import { describeEachNode, REGISTER } from "./support/nodes.mjs";
import { HOSTS, installed, load, node, printed, project, run } from "./support/project.mjs";
import { recipe } from "./support/recipes.mjs";

const entry = "src/index.ts";

// swc finds plugins from the working directory.
process.chdir(HOSTS);

test("without tailloop it overflows", () => {
  assert.match(run(project(APP), process.execPath, "--import", "tsx", entry).stderr, /RangeError/);
});

for (const minify of [false, true]) {
  const suffix = minify ? ", minified" : "";
  for (const [name, build] of Object.entries(bundlers)) {
    test(name + suffix, async () => {
      const folder = project(APP);
      await build(folder, { entry, minify });
      assert.equal(node(folder, "out/main.cjs"), APP_ANSWER);
    });
  }

  for (const host of ["@swc/core", "swc-core-oldest"]) {
    test(`the swc plugin in ${host}${suffix}`, async () => {
      const swc = await load(host);
      for (const [target, runPluginFirst] of [["es2022", false], ["es2022", true], ["es5", false]]) {
        const experimental = { plugins: [["swc-plugin-tailloop", {}]], runPluginFirst };
        const jsc = { target, experimental, minify: minify ? { compress: true, mangle: true } : undefined };
        const { code } = swc.transformSync(APP[entry], { filename: entry, minify, jsc });
        assert.equal(node(project({ "main.mjs": code }), "main.mjs"), APP_ANSWER);
      }
    });
  }
}

describeEachNode((node) => {
  test("tailloop/register beside tsx", () => {
    assert.equal(printed(project(APP), node, "--import", "tsx", ...REGISTER, entry), APP_ANSWER);
  });

  test("tailloop/register alone", { skip: printed(".", node, "-p", "Boolean(process.features.typescript)") !== "true" }, () => {
    assert.equal(printed(project({ ...APP, "package.json": { type: "module" } }), node, ...REGISTER, entry), APP_ANSWER);
  });
});

test("Vitest", () => void node(project({ ...APP, ...appTest("vitest"), ...recipe("Vitest") }), installed(".bin/vitest"), "run"));

test("tsdown", () => {
  const folder = project({ ...APP, ...recipe("tsdown"), "package.json": { name: "app" } });
  node(folder, installed(".bin/tsdown"));
  assert.equal(node(folder, "dist/index.mjs"), APP_ANSWER);
});

test("Rsbuild", () => {
  const folder = project({ ...APP, ...recipe("Rsbuild") });
  node(folder, installed(".bin/rsbuild"), "build");
  const scripts = join(folder, "dist/static/js");
  assert.equal(node(scripts, readdirSync(scripts)[0]), APP_ANSWER);
});
