// swc-plugin-tailloop in @swc/core, Rspack and Next.js.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { loadFixtures } from "../support/fixtures.mjs";
import { bundlers } from "./support/bundlers.mjs";
import * as programs from "./support/programs.mjs";
import { HOSTS, installed, load, node, printed, project, run } from "./support/project.mjs";

const { ANSWER, BROKEN, BROKEN_REASON, DEEP, DEEP_TS, PRINT, SUM } = programs;

// swc finds plugins, and keeps its cache of them, from the working directory.
process.chdir(HOSTS);

const plugins = (options = {}, times = 1) => Array(times).fill(["swc-plugin-tailloop", options]);
const TYPESCRIPT = { filename: "main.ts", parser: { syntax: "typescript", decorators: true } };
/** Each overflows the plugin's stack when it is decoded, and not swc's. */
const TOO_DEEP = [`var x = 1${" + 1".repeat(4000)};`, `var x = "1"${".trim()".repeat(2000)}.length * 4001;`];
const execute = (code) => node(project({ "main.cjs": code }), "main.cjs");

for (const host of ["@swc/core", "swc-core-oldest"]) {
  const swc = await load(host);
  const compile = (source, { options, runPluginFirst, filename = "main.js", minify, times = 1, isModule, ...jsc } = {}) =>
    swc.transformSync(source, {
      filename,
      isModule,
      minify: Boolean(minify),
      jsc: { target: "es2022", minify, ...jsc, experimental: { plugins: plugins(options, times), runPluginFirst } },
    }).code;

  describe(`@swc/core ${swc.version}`, () => {
    for (const runPluginFirst of [false, true]) {
      for (const [name, settings] of Object.entries({
        plain: {},
        ES5: { target: "es5" },
        minified: { minify: { compress: true, mangle: true } },
      })) {
        test(`a million calls: ${name}${runPluginFirst ? ", runPluginFirst" : ""}`, () => {
          for (const [source, language] of [[DEEP, {}], [DEEP_TS, TYPESCRIPT]]) {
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

    test("markers mean the same whatever types were stripped around them", () => {
      const down = (name, callee = name) => `${name}(n: number): string { return n ? ${callee}(n - 1) : "ok"; }`;
      const outcome = (source, call, runPluginFirst) => {
        const probe = `try { console.log(${call}(1e6)); } catch (error) { console.log(error.name); }`;
        return execute(compile(`${source}\n${probe}`, { ...TYPESCRIPT, runPluginFirst }));
      };
      for (const [source, call, expected] of [
        [`type A = \`\${string}/*\`;\n// @notailrec\nfunction ${down("f")}`, "f", "RangeError"],
        [`type A = \`'\`; /* @notailrec */ function ${down("f")}`, "f", "RangeError"],
        [`type A = \`\n// @tailrec\n\`;\nconst f = () => "ok";`, "f", "ok"],
        [`interface A {\n/** @notailrec */\nf(): void }\nfunction ${down("f")}`, "f", "ok"],
        [`// @notailrec\ntype A = 1;\nfunction ${down("f")}`, "f", "ok"],
        [`namespace N {\n/** @tailrec */\nexport const f = (n: number): string => (n ? f(n - 1) : "ok"); }`, "N.f", "ok"],
        [`namespace N {\n/** @notailrec */\nexport function ${down("f")} }`, "N.f", "RangeError"],
        [`class A { constructor(private a = 1) {}\n/** @tailrec */\nf(n: 1): string;\n${down("f", "this.f")} }`, "new A().f", "ok"],
      ]) {
        for (const runPluginFirst of [false, true]) assert.equal(outcome(source, call, runPluginFirst), expected, source);
      }
      assert.throws(() => outcome(`/** @tailrec */\ninterface A {}\nfunction ${down("f")}`, "f"), /stray-marker/);
    });

    test("a marker follows a field that the host moves into the constructor", () => {
      const source = `class A { a = 1;\n/** @tailrec */\nf = (n: number): string => (n ? this.f(n - 1) : "ok"); }`;
      const settings = { ...TYPESCRIPT, transform: { useDefineForClassFields: false } };
      assert.equal(execute(compile(`${source}\nconsole.log(new A().f(1e6));`, settings)), "ok");
    });

    test("listing the plugin twice gives what listing it once does", () => {
      assert.equal(execute(compile(DEEP + PRINT, { times: 2 })), ANSWER);
      assert.throws(() => compile(BROKEN, { times: 2 }), BROKEN_REASON);
      const marked = loadFixtures().filter(({ name, source, expect }) => expect === "loop" && name.endsWith(".js") && source.includes("tailrec"));
      assert.ok(marked.length > 20);
      for (const { name, source } of marked) {
        const settings = { parser: { syntax: "ecmascript", explicitResourceManagement: true } };
        const [once, twice] = [1, 2].map((times) => compile(source, { ...settings, times, isModule: "unknown" }));
        assert.equal(twice, once, name);
      }
    });

    test("a file that is too deep for a plugin passes, unless it has a marker", () => {
      for (const deep of TOO_DEEP) {
        assert.equal(execute(compile(`${deep} console.log(x);`)), "4001");
        assert.throws(() => compile(`${deep}\n/** @tailrec */\n${SUM}`), /nested too deeply[^]*main\.js:2:/);
      }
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

  // Of the hosts, this one gives a plugin the least stack.
  test("a file loops up to the stated limits, and no depth overflows the stack", async () => {
    const { transformSync } = (await load("@rspack/core")).rspack.experiments.swc;
    for (const [link, stated] of [[" + a", 600], [".a", 600], [".a()", 250], [" ? a : a", 600], [" = a", 600]]) {
      const compile = (count) =>
        transformSync(`/** @tailrec */ function f(n) { return n ? f(n - 1) : a${link.repeat(count)}; }`, { filename: "a.ts", ...options });
      assert.match(compile(stated).code, /while/);
      assert.throws(() => {
        for (let count = stated; count < 2 * stated; count += 5) compile(count);
      }, /nested too deeply/);
    }
  });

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
