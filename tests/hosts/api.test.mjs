// `transform` in Node.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ANSWER, BROKEN, BROKEN_FRAME, BROKEN_REASON, DEEP, DEEP_TS, SUM, THROWS } from "./support/programs.mjs";
import { installed, load, node, project } from "./support/project.mjs";

const { init, transform } = await load("tailloop");

const answerOf = (code) => new Function(`${code}; return answer;`)();

test("transform loops, and reports on each function", () => {
  const { code, map, changed, functions } = transform(DEEP);
  assert.equal(answerOf(code), ANSWER);
  assert.deepEqual({ map, changed }, { map: null, changed: true });
  assert.deepEqual(
    functions.map(({ name, line, looped, marked }) => [name, line, looped, marked]),
    [["sum", 1, true, false], ["collect", 6, true, false], ["count", 13, true, true]],
  );
});

test("an unchanged file comes back as it was, with the reason", () => {
  const source = BROKEN.replace("@tailrec", "");
  const { code, changed, functions } = transform(source);
  assert.deepEqual({ code, changed }, { code: source, changed: false });
  assert.match(functions[0].calls[0].reason.message, BROKEN_REASON);
  assert.equal(transform("").code, "");
});

test("the filename picks the language, and the mode the functions", () => {
  assert.throws(() => transform(DEEP_TS), { code: "syntax" });
  const { functions } = transform(DEEP_TS, { filename: "deep.ts", mode: "annotated" });
  assert.deepEqual(functions.filter(({ looped }) => looped).map(({ name }) => name), ["count"]);
});

test("the source map leads back to the source", () => {
  const { code, map } = transform(THROWS, { filename: "throws.js", sourceMap: true });
  assert.deepEqual([map.version, map.sources, map.sourcesContent], [3, ["throws.js"], [THROWS]]);
  const lines = code.split("\n");
  const line = lines.findIndex((text) => text.includes("throw "));
  const { originalLine, originalColumn } = new SourceMap(map).findEntry(line, lines[line].indexOf("new"));
  assert.deepEqual([originalLine, originalColumn], [2, 10]);
});

test("an unchanged file has a map, unless only a changed one is to have it", () => {
  assert.match(transform("1;", { sourceMap: true }).map.mappings, /^AAAA/);
  assert.equal(transform("1;", { sourceMap: "changed" }).map, null);
  assert.deepEqual(transform(SUM, { sourceMap: "changed" }), transform(SUM, { sourceMap: true }));
});

test("an error has its file, line, column and frame", () => {
  assert.throws(() => transform(BROKEN, { filename: "a.js" }), {
    file: "a.js",
    line: 4,
    column: 14,
    message: /^a\.js:4:14: .*tail position/,
    frame: BROKEN_FRAME,
  });
  assert.throws(() => transform('\n"😀" +;', { filename: "b.js" }), { code: "syntax", line: 2, column: 7 });
});

test("text outside a looped function keeps every character", () => {
  const head = `\uFEFF// é 漢字 😀 \uFFFD \0 ${"😀".repeat(50_000)}\r\n`;
  const { code } = transform(`${head}${SUM}// ü`, { filename: "ü/😀.js" });
  assert.ok(code.startsWith(`${head}function sum(_x`) && code.endsWith("// ü"));
});

test("half a surrogate pair is refused, not replaced", () => {
  assert.throws(() => transform(`${SUM}"😀\uD800";`), { line: 5, column: 4, message: /surrogate/ });
  assert.throws(() => transform(`a;\u2028b;\r"\uD800";`), { line: 3, column: 2 });
});

test("wrong arguments are named", () => {
  assert.throws(() => transform(Buffer.from(SUM)), { name: "TypeError", message: /must be a string/ });
  assert.throws(() => transform(SUM, { sourceMaps: true }), /unknown option "sourceMaps"/);
  assert.throws(() => transform(SUM, { mode: "some" }), /unknown mode "some"/);
  assert.throws(() => transform(SUM, { filename: 1 }), /"filename" must be a string/);
});

test("extreme input is an error that names the file, and the next call works", () => {
  for (const source of ["[".repeat(1e6), "if (a) ".repeat(1e5) + ";", "a => ".repeat(1e5) + "1"]) {
    assert.throws(() => transform(source, { filename: "deep.js" }), { code: "too-deep", message: /^deep\.js:/ });
    assert.equal(answerOf(transform(DEEP).code), ANSWER);
  }
});

const chain = (count) => `1${" + 1".repeat(count)}`;
const calls = (count) => `({ a() { return this; } })${".a()".repeat(count)}`;
const nested = (count) => `${"[".repeat(count)}${"]".repeat(count)}`;

test("the stated limits hold on every call, as the engine warms up", () => {
  const inLoop = (code) => `function f(n) { if (n) return f(n - 1); return ${code}; }`;
  const blocks = `function f(n) { ${"if (n) { ".repeat(5000)} return f(n - 1); ${"}".repeat(5000)} }`;
  for (let round = 0; round < 3; round++) {
    for (const code of [chain(1500), chain(100_000), calls(50_000), nested(5000)]) {
      assert.equal(transform(`x = ${code};`).changed, false);
      assert.equal(transform(inLoop(code)).changed, true);
    }
    assert.equal(transform(blocks).changed, true);
  }
  assert.equal(new Function(`${transform(inLoop(chain(20_000))).code}; return f(1e6);`)(), 20_001);
  assert.throws(() => transform(`\n${chain(200_000)}`), { code: "too-deep", line: 2, message: /nested too deeply/ });
});

test("a deep file loops under the hook, without running the user's imports again", () => {
  const folder = project({
    "first.mjs": `import { appendFileSync } from "node:fs"; appendFileSync("log", "x");`,
    "main.cjs": `${SUM}console.log(sum(1e6, ${chain(20_000)}), require("node:fs").readFileSync("log", "utf8"));`,
  });
  assert.equal(node(folder, "--import", "./first.mjs", "--import", "tailloop/register", "main.cjs"), "500000520001 x");
});

test("where there is no larger stack, running out of it is an error, and the next call works", async () => {
  const { init, transform } = await import(pathToFileURL(installed("tailloop/src/browser.js")));
  await init(readFileSync(installed("tailloop/tailloop.wasm")));
  const source = nested(100);
  let trapped;
  (function descend() {
    try {
      descend();
    } catch {
      // From the very end of the stack outwards, until there is room to finish.
      try {
        transform(source, { filename: "deep.js" });
      } catch (error) {
        if (error.cause instanceof RangeError) trapped = error;
        throw error;
      }
    }
  })();
  assert.match(trapped.message, /^deep\.js:.*nested too deeply/);
  assert.equal(answerOf(transform(DEEP).code), ANSWER);
});

test("init is harmless in Node", async () => {
  await init();
  assert.equal(transform(SUM).changed, true);
});

/** Runs a script with `instances`, which holds every WebAssembly instance that it makes. */
function watchingInstances(script) {
  const spy = `const instances = [];
    WebAssembly.Instance = class extends WebAssembly.Instance { constructor(m) { instances.push(super(m)); } };`;
  return JSON.parse(node(project({ "main.cjs": spy + script }), "--expose-gc", "main.cjs"));
}

test("require works, and the module loads on first use", () => {
  const counts = watchingInstances(`const { transform } = require("tailloop");
    const before = instances.length;
    transform("1"), transform("2");
    console.log([before, instances.length]);`);
  assert.deepEqual(counts, [0, 1]);
});

test("10,000 calls leave memory flat", () => {
  const [early, late] = watchingInstances(`const { transform } = require("tailloop");
    const sizes = [];
    for (let call = 1; call <= 10000; call++) {
      // New names each time, which an interner could hoard.
      const rename = (source) => source.replace(/total|factorial/g, "$&_with_a_long_name_" + (1e5 + call));
      transform(rename(${JSON.stringify(DEEP)}), { sourceMap: true });
      try { transform(rename(${JSON.stringify(BROKEN)})); } catch {}
      if (call === 1000 || call === 10000) {
        gc();
        sizes.push({ wasm: instances.map((it) => it.exports.memory.buffer.byteLength), heap: process.memoryUsage().heapUsed });
      }
    }
    console.log(JSON.stringify(sizes));`);
  assert.deepEqual(late.wasm, early.wasm);
  assert.ok(late.heap - early.heap < 1e6, `the heap grew by ${late.heap - early.heap} bytes`);
});
