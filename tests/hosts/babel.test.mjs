// tailloop/babel in Babel 7 and 8, in their command line and in babel-loader.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, test } from "node:test";
import { APP, APP_ANSWER } from "./support/app.mjs";
import * as programs from "./support/programs.mjs";
import { HOSTS, installed, node, printed, project, run, temporary, write } from "./support/project.mjs";
import { recipe } from "./support/recipes.mjs";

const { ANSWER, BROKEN, BROKEN_FRAME, BROKEN_REASON, DEEP, DEEP_TS, OPTED_OUT, PRINT, SUM, THROWS } = programs;

const PLUGIN = "module:tailloop/babel";
const execute = (code) => node(project({ "main.cjs": code }), "main.cjs");
const trace = (code) => run(project({ "main.cjs": code }), process.execPath, "--enable-source-maps", "main.cjs").stderr;

for (const cwd of [HOSTS, join(HOSTS, "babel-8")]) {
  const require = createRequire(join(cwd, "index.js"));
  const babel = require("@babel/core");
  const settings = (options) => ({ cwd, configFile: false, filename: "main.js", plugins: [PLUGIN], ...options });
  const compile = (source, options) => babel.transformSync(source, settings(options)).code;
  const TYPESCRIPT = { filename: "main.ts", presets: ["@babel/preset-typescript"] };
  const FLOW = { presets: ["@babel/preset-flow"] };

  describe(`Babel ${babel.version}`, () => {
    test("@babel/cli builds the app", () => {
      const folder = write(temporary(cwd), { ...APP, ...recipe("Babel") });
      const cli = join(require.resolve("@babel/cli/package.json"), "../bin/babel.js");
      printed(folder, process.env.NODE_24 ?? process.execPath, cli, "src", "-d", "dist", "-x", ".ts");
      assert.equal(node(folder, "dist/index.js"), APP_ANSWER);
    });

    test("the app is right once it is lowered to ES5", () => {
      const presets = [["@babel/preset-env", { targets: "ie 11", modules: "commonjs" }], ...TYPESCRIPT.presets];
      const code = compile(APP["src/index.ts"], { ...TYPESCRIPT, presets });
      assert.doesNotMatch(code, /function\*|\bconst /);
      assert.equal(execute(code), APP_ANSWER);
    });

    test("TypeScript's imports and React's lines are as without it", () => {
      const source = `import { Shape } from "./types"; import { format } from "node:util";\n${DEEP_TS}
        const b = <b>{format(answer as Shape)}</b>; console.log(b.props.children);`;
      const presets = [["@babel/preset-react", { runtime: "classic", development: true }], ["@babel/preset-typescript", { onlyRemoveTypeImports: false }]];
      const [plain, looped] = [[], [PLUGIN]].map((plugins) => compile(source, { filename: "main.tsx", presets, plugins }));
      const place = /lineNumber: \d+,\s*columnNumber: \d+/;
      assert.equal(place.exec(looped)?.[0], place.exec(plain)?.[0]);
      const react = "const React = { createElement: (tag, props, children) => ({ props: { children } }) };";
      assert.equal(node(project({ "main.mjs": react + looped }), "main.mjs"), ANSWER);
    });

    test("a throw maps back to its line", () => {
      const code = compile(`"é😀";${THROWS}`.replaceAll("\n", "\r\n"), { sourceMaps: "inline" });
      assert.match(trace(code), /the bottom\n +at .*main\.js:3:11\)\n +at .*main\.js:7:1\b/);
    });

    test("so does one from the twin of a @stacksafe function", () => {
      const source = `/** @stacksafe */ ${THROWS.replace("return ", "return 1 + ")}`;
      assert.match(trace(compile(source, { sourceMaps: "inline" })), /the bottom\n +at .*main\.js:3:11\)/);
    });

    test("and through the map that the input brings", () => {
      const earlier = compile(`type A = 1;\n\n${THROWS}`, { ...TYPESCRIPT, plugins: [], sourceMaps: "inline" });
      const code = compile(earlier, { sourceMaps: "inline" });
      assert.equal(code.match(/sourceMappingURL/g).length, 1);
      assert.match(trace(code), /the bottom\n +at .*main\.ts:5:11\)/);
    });

    test("a broken marker fails with its place and frame", () => {
      for (const part of [/main\.js:4:14/, BROKEN_REASON, BROKEN_FRAME]) assert.throws(() => compile(BROKEN), part);
    });

    test("mode and @notailrec choose what is looped", () => {
      const annotated = { plugins: [[PLUGIN, { mode: "annotated" }]] };
      assert.equal(compile(SUM, annotated), compile(SUM, { plugins: [] }));
      assert.equal(execute(compile(`/** @tailrec */ ${SUM} console.log(sum(1e6, 0) > 0)`, annotated)), "true");
      assert.equal(execute(compile(SUM + OPTED_OUT)), "3");
      assert.throws(() => compile(SUM, { plugins: [[PLUGIN, { mood: "all" }]] }), /unknown option "mood"/);
    });

    test("Flow passes through, unless it holds a marker", () => {
      const typed = SUM.replace("(n,", "(n: number,");
      // As JavaScript, this passes two comparisons.
      const ambiguous = "// @flow\nfunction f(a, b) { return a ? f(g<A, B>(a)) : b; }";
      for (const source of [typed, ambiguous]) assert.equal(compile(source, FLOW), compile(source, { ...FLOW, plugins: [] }));
      assert.throws(() => compile(`/** @tailrec */\n${typed}`, FLOW), /main\.js:2:15: this is Flow/);
      assert.equal(execute(compile(DEEP + PRINT, FLOW)), ANSWER);
    });

    test("the language is the one that Babel reads, whatever the file is called", () => {
      const plugins = [PLUGIN, "@babel/plugin-transform-typescript"];
      assert.equal(execute(compile(DEEP_TS + PRINT, { filename: undefined, plugins })), ANSWER);
      assert.equal(execute(compile(DEEP + PRINT, { filename: "compiled.ts" })), ANSWER);
    });

    test("a tree keeps what was done to it, with or without its text", () => {
      const source = `${DEEP}console.log("before", answer);`;
      const rename = { visitor: { StringLiteral: (path) => void (path.node.value === "before" && path.replaceWithSourceString('"after"')) } };
      const { ast } = babel.transformSync(source, settings({ plugins: [rename], ast: true, code: false }));
      for (const text of [source, undefined]) {
        assert.equal(execute(babel.transformFromAstSync(ast, text, settings()).code), `after ${ANSWER}`);
      }
    });

    test("it runs beside a plugin that takes over the parsing", () => {
      const parser = { parserOverride: (code, options, parse) => parse(code, options) };
      assert.equal(execute(compile(`#!/usr/bin/env node\n${DEEP}${PRINT}`, { plugins: [parser, PLUGIN] })), ANSWER);
    });
  });
}

test("babel-loader builds the app", () => {
  const folder = project({ ...APP, ...recipe("Babel"), ...recipe("babel-loader"), "package.json": {} });
  node(folder, installed(".bin/webpack"), "--mode", "production", "./src/index.ts");
  assert.equal(node(folder, "dist/main.js"), APP_ANSWER);
});

test("babel-loader's cache serves until tailloop is installed anew", () => {
  const folder = project({ ...recipe("Babel"), ...recipe("babel-loader"), "package.json": {}, "src/index.js": DEEP + PRINT });
  const own = join(folder, "node_modules/tailloop");
  cpSync(installed("tailloop"), own, { recursive: true });
  const build = () => run(folder, process.execPath, installed(".bin/webpack"), "--mode", "development");
  assert.equal(build().status, 0);

  // Only a compilation needs the module, so its loss shows whether one took place.
  rmSync(join(own, "tailloop.wasm"));
  assert.equal(build().status, 0);
  write(own, { "package.json": { ...JSON.parse(readFileSync(join(own, "package.json"))), version: "99.0.0" } });
  assert.match(build().output, /tailloop\.wasm/);
});
