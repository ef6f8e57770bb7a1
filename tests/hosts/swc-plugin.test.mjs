// swc-plugin-tailloop in @swc/core, Rspack and Next.js.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { bundlers } from "./support/bundlers.mjs";
import * as programs from "./support/programs.mjs";
import { HOSTS, installed, load, node, printed, project, run } from "./support/project.mjs";

const { ANSWER, BROKEN, BROKEN_REASON, DEEP, DEEP_TS, PRINT, SUM } = programs;

// swc finds plugins, and keeps its cache of them, from the working directory.
process.chdir(HOSTS);

const plugins = (options = {}) => [["swc-plugin-tailloop", options]];
const execute = (code) => node(project({ "main.cjs": code }), "main.cjs");

for (const host of ["@swc/core", "swc-core-oldest"]) {
  const swc = await load(host);
  const compile = (source, { options, runPluginFirst, filename = "main.js", minify, ...jsc } = {}) =>
    swc.transformSync(source, {
      filename,
      minify: Boolean(minify),
      jsc: { target: "es2022", minify, ...jsc, experimental: { plugins: plugins(options), runPluginFirst } },
    }).code;

  describe(`@swc/core ${swc.version}`, () => {
    for (const runPluginFirst of [false, true]) {
      for (const [name, settings] of Object.entries({
        plain: {},
        ES5: { target: "es5" },
        minified: { minify: { compress: true, mangle: true } },
      })) {
        test(`a million calls: ${name}${runPluginFirst ? ", runPluginFirst" : ""}`, () => {
          const typescript = { filename: "main.ts", parser: { syntax: "typescript" } };
          for (const [source, language] of [[DEEP, {}], [DEEP_TS, typescript]]) {
            const code = compile(source + PRINT, { runPluginFirst, ...settings, ...language });
            assert.equal(execute(code), ANSWER);
            assert.doesNotMatch(code, /@tailrec/);
          }
        });
      }

      test(`a broken marker fails${runPluginFirst ? " with runPluginFirst" : ""}`, () => {
        assert.throws(() => compile(BROKEN, { runPluginFirst }), BROKEN_REASON);
        assert.throws(() => compile(BROKEN, { runPluginFirst }), /main\.js:4:/);
      });
    }

    test("ES5 output runs in an engine that has only ES5", () => {
      const folder = project({ "main.js": compile(DEEP + PRINT, { target: "es5" }) });
      assert.equal(printed(folder, "mujs", "main.js"), ANSWER);
    });

    test("markers are found after a byte order mark and other wide text", () => {
      assert.equal(execute(compile(`\uFEFF"é😀";\r\n${DEEP}${PRINT}`)), ANSWER);
    });

    test("annotated mode loops only what is marked", () => {
      const options = { mode: "annotated" };
      assert.doesNotMatch(compile(SUM, { options }), /while/);
      assert.match(compile(`// @tailrec\n${SUM}`, { options }), /while/);
    });

    test("bad options are named", () => {
      assert.throws(() => compile(SUM, { options: { mood: "all" } }), /unknown field `mood`, expected `mode`/);
      assert.throws(() => compile(SUM, { options: { mode: "some" } }), /`some`, expected `all` or `annotated`/);
    });

    test("a file with no code passes, unless it is a stray marker", () => {
      assert.equal(compile(""), "");
      assert.match(compile("// Nothing.\n"), /Nothing/);
      assert.throws(() => compile("/** @tailrec */\n"), /@tailrec/);
    });

    test("a tree that comes without its text is looped", () => {
      swc.parseSync("0;".repeat(1000));
      assert.equal(execute(compile(swc.parseSync(`${SUM}console.log(sum(1e6, 0));`))), "500000500000");
    });
  });
}

describe("Rspack's builtin:swc-loader", () => {
  const options = { jsc: { parser: { syntax: "typescript" }, experimental: { plugins: plugins() } } };
  const build = (folder, minify) =>
    bundlers.rspack(folder, {
      entry: "main.ts",
      minify,
      withPlugin: false,
      rules: [{ test: /\.ts$/, loader: "builtin:swc-loader", options }],
    });

  for (const minify of [false, true]) {
    test(`a million calls${minify ? ", minified" : ""}`, async () => {
      const folder = project({ "main.ts": DEEP_TS + PRINT });
      await build(folder, minify);
      assert.equal(node(folder, "out/main.cjs"), ANSWER);
    });
  }

  test("a broken marker fails the build", () => assert.rejects(build(project({ "main.ts": BROKEN })), BROKEN_REASON));
});

for (const bundler of ["--turbopack", "--webpack"]) {
  describe(`next build ${bundler}`, () => {
    function build(library) {
      const config = { experimental: { swcPlugins: plugins() }, turbopack: { root: HOSTS } };
      const folder = project({
        "package.json": {},
        "next.config.js": `module.exports = ${JSON.stringify(config)};`,
        "app/layout.js": "export default function Layout({ children }) { return <html><body>{children}</body></html>; }",
        "app/page.js": `import { answer } from "./library.js"; export default function Page() { return <p>{answer}</p>; }`,
        "app/library.js": library,
      }, "next-");
      return { folder, ...run(folder, process.execPath, installed("next/dist/bin/next"), "build", bundler) };
    }

    test("a million calls", () => {
      const { folder, status, output } = build(`${DEEP}export { answer };`);
      assert.equal(status, 0, output);
      assert.match(readFileSync(join(folder, ".next/server/app/index.html"), "utf8"), new RegExp(`<p>${ANSWER}</p>`));
    });

    test("a broken marker fails the build in a file with no other comment", () => {
      const { status, output } = build(`${BROKEN}export const answer = 1;`);
      assert.equal(status, 1);
      assert.match(output, BROKEN_REASON);
      assert.match(output, /library\.js:4:/);
    });
  });
}
