// The bundler plugins, each in its real bundler.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { bundlers, tailloop } from "./support/bundlers.mjs";
import * as programs from "./support/programs.mjs";
import { load, node, project, run } from "./support/project.mjs";

const { ANSWER, BROKEN, BROKEN_FRAME, BROKEN_REASON, DEEP, DEEP_TS, PRINT, PROBE, SUM, THROWS } = programs;

const TSCONFIG = {
  compilerOptions: { strict: true, noImplicitReturns: true, target: "es2022", jsx: "react", sourceMap: true, types: [] },
};
const FLOW = "function first(list: ?Array<number>): %checks { return list; }\nconsole.log(1);\n";

const output = (folder) => node(folder, "out/main.cjs");
const trace = (folder) => run(folder, process.execPath, "--enable-source-maps", "out/main.cjs").stderr;

for (const [name, build] of Object.entries(bundlers)) {
  describe(name, () => {
    for (const minify of [false, true]) {
      test(`a million calls${minify ? ", minified" : ""}`, async () => {
        const folder = project({ "main.js": DEEP + PRINT });
        assert.deepEqual(await build(folder, { entry: "main.js", minify }), []);
        assert.equal(output(folder), ANSWER);
        assert.equal(readFileSync(join(folder, "out/main.cjs"), "utf8").includes("_again"), !minify);
      });
    }

    test("strict TypeScript with JSX keeps its markers and its types", async () => {
      const folder = project({
        "tsconfig.json": TSCONFIG,
        "main.tsx": `${DEEP_TS}
          declare global { namespace JSX { interface IntrinsicElements { b: {} } } }
          const React = { createElement: (_tag: string, _props: unknown, child: string) => child };
          console.log(<b>{answer}</b>);
          export {};`,
      });
      await build(folder, { entry: "main.tsx" });
      assert.equal(output(folder), ANSWER);
    });

    test("a broken marker fails the build with its place and frame", async () => {
      const folder = project({ "main.js": BROKEN });
      await assert.rejects(build(folder, { entry: "main.js" }), ({ message }) => {
        for (const part of [/main\.js:4:14/, BROKEN_REASON, BROKEN_FRAME]) assert.match(message, part);
        return true;
      });
    });

    for (const entry of ["main.js", "main.ts"]) {
      test(`a throw maps back to its line in ${entry}`, async () => {
        const source = entry === "main.ts" ? THROWS.replace("(n) {", "(n: number): never {") : THROWS;
        const folder = project({ [entry]: source, "tsconfig.json": TSCONFIG });
        await build(folder, { entry });
        assert.match(trace(folder), /the bottom\n +at .*main\.[jt]s:3:11\)?\n +at .*main\.[jt]s:7:1\b/);
      });
    }

    for (const suffix of ["?v=1", "#part", "?v=1#part"]) {
      test(`an import that ends in ${suffix} is transformed`, async () => {
        const folder = project({ "main.js": `import p from "./probe.js${suffix}"; console.log(p);`, "probe.js": PROBE });
        await build(folder, { entry: "main.js", options: { include: "**/probe.js" } });
        assert.equal(output(folder), "true");
      });
    }

    test("each of two instances loops its own files", async () => {
      const folder = project({
        "main.js": `import a from "./a.js"; import b from "./b.js"; import c from "./c.js"; console.log(a, b, c);`,
        "a.js": `/** @tailrec */\n${PROBE}`,
        "b.js": `/** @tailrec */\nconst down = (n) => n && down(n - 1);\n${PROBE} down(1e6);`,
        "c.js": PROBE,
      });
      const plugins = [await tailloop(name, { include: /\/b\.js$/ })];
      await build(folder, { entry: "main.js", options: { include: /\/[ac]\.js$/, mode: "annotated" }, plugins });
      assert.equal(output(folder), "true true false");
    });

    test("include, exclude and mode choose what is looped", async () => {
      const folder = project({
        "main.js": `import own from "./own.js"; import other from "./node_modules/other/index.js";
          console.log(own, other);`,
        "own.js": PROBE,
        "node_modules/other/index.js": PROBE,
      });
      for (const [options, expected] of [
        [undefined, "true false"],
        [{ include: /\.js$/ }, "true false"],
        [{ exclude: [] }, "true true"],
        [{ exclude: "**/own.js" }, "false true"],
        [{ include: ["**/node_modules/other/**"] }, "false true"],
        [{ mode: "annotated" }, "false false"],
      ]) {
        await build(folder, { entry: "main.js", options });
        assert.equal(output(folder), expected, JSON.stringify(options));
      }
    });

    test("an unknown option is named", async () => {
      const folder = project({ "main.js": "" });
      await assert.rejects(build(folder, { entry: "main.js", options: { mood: "all" } }), /unknown option "mood"/);
    });

    test("Flow passes through with a warning, unless it holds a marker", async () => {
      // Each stands in for the Flow compiler that such a project has.
      const compiled = "console.log(1)";
      const settings = (folder) => ({
        entry: "main.js",
        plugins: name.endsWith("pack") ? [] : [
          name === "esbuild"
            ? { name: "flow", setup: (it) => it.onLoad({ filter: /./ }, () => ({ contents: compiled })) }
            : { name: "flow", transform: (_, id) => (id.endsWith("main.js") ? { code: compiled, map: null } : null) },
        ],
        rules: [{ test: /main\.js$/, loader: join(folder, "flow.cjs") }],
      });
      const loader = { "flow.cjs": `module.exports = () => "${compiled}";` };

      const plain = project({ ...loader, "main.js": `${FLOW}// Not marked @tailrec.\n` });
      const warnings = await build(plain, settings(plain));
      assert.equal(warnings.length, 1);
      assert.match(warnings[0], /cannot be parsed: .*main\.js:1:\d+/);
      assert.equal(output(plain), "1");

      const marked = project({ ...loader, "main.js": `/** @tailrec */\n${FLOW}` });
      await assert.rejects(build(marked, settings(marked)), /main\.js:2:\d+/);
    });
  });
}

test("an unchanged file gives nothing", async () => {
  const { handler } = (await load("tailloop/rollup")).default()[0].transform;
  assert.equal(handler.call({}, "export const one = 1;", "/src/one.js"), undefined);
  assert.match(handler.call({}, SUM, "/src/sum.js").code, /_again/);
});

test("a marker holds though an earlier plugin removes its function's namesake", async () => {
  const unused = "function unused() { const count = (n) => count(n); }";
  const folder = project({ "main.js": unused + DEEP + PRINT });
  const strip = { name: "strip", transform: { order: "pre", handler: (code) => ({ code: code.replace(unused, ""), map: null }) } };
  await bundlers.rollup(folder, { entry: "main.js", plugins: [strip] });
  assert.equal(output(folder), ANSWER);
});

test("Vite loops a worker", async () => {
  const root = project({
    "index.html": `<script type="module">new Worker(new URL("./deep.js", import.meta.url))</script>`,
    "deep.js": DEEP + PRINT,
  });
  await (await load("vite")).build({ root, logLevel: "silent", plugins: [(await load("tailloop/vite")).default()] });
  const assets = join(root, "dist/assets");
  assert.equal(node(assets, readdirSync(assets).find((name) => name.startsWith("deep"))), ANSWER);
});

describe("esbuild", () => {
  test("uses the loader that is configured for the extension", async () => {
    const source = `${DEEP}const React = { createElement: (a, b, child) => child }; console.log(<b>{answer}</b>);`;
    const folder = project({ "main.js": source });
    await bundlers.esbuild(folder, { entry: "main.js", loader: { ".js": "jsx" } });
    assert.equal(output(folder), ANSWER);
  });

  test("leaves another plugin's namespace to it", async () => {
    const folder = project({ "main.js": `import it from "own:sum"; console.log(it);`, "sum.js": SUM });
    const setup = (build) => {
      build.onResolve({ filter: /^own:/ }, () => ({ path: join(folder, "sum.js"), namespace: "own" }));
      build.onLoad({ filter: /./, namespace: "own" }, () => ({ contents: "mine", loader: "text" }));
    };
    await bundlers.esbuild(folder, { entry: "main.js", plugins: [{ name: "own", setup }] });
    assert.equal(output(folder), "mine");
  });

  test("follows the map that a compiled file links to", async () => {
    const settings = { loader: "ts", sourcemap: "inline", sourcefile: "original.ts" };
    const { code } = await (await load("esbuild")).transform(`type A = 1;\n\n${THROWS}`, settings);
    const folder = project({ "main.js": code });
    await bundlers.esbuild(folder, { entry: "main.js" });
    assert.match(trace(folder), /the bottom\n.*original\.ts:5:11/);
  });
});
