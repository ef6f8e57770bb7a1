import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { SourceMap } from "node:module";
import { test } from "node:test";
import ts from "typescript";
import { parse } from "../support/syntax.mjs";
import { PLAIN, project, SUM, TOTAL, unixOnly } from "./project.mjs";

/** Throws from the bottom of a deep recursion, and then from code after it. */
const throwing = (type = "") => `const stacks${type} = []; /* 😀 */
function down(n${type}, label${type} = "é")${type} {
  if (n === 0) { "😀"; throw new Error(label); }
  return down(n - 1);
} try { down(100000); } catch (error${type}) { stacks.push(error.stack, "😀", new RangeError().stack); }
class Later { constructor() { "😀"; throw new TypeError(stacks.join("\\n")); } }
new Later();
`;

/** Requires that Node, running `output`, blames the right places in `source`. */
function assertTraces(p, output, name, source) {
  const { stderr } = p.node("--enable-source-maps", output);
  for (const needle of ["new Error", "down(100000)", "new RangeError", "new TypeError", "new Later"]) {
    const lines = source.slice(0, source.indexOf(needle)).split("\n");
    const place = `${p.path(name)}:${lines.length}:${lines.at(-1).length + 1})`;
    assert.ok(stderr.includes(place), `${needle} is at ${place}\n${stderr}`);
  }
}

const references = (code) => code.match(/sourceMappingURL=/g).length;

function tsc(source, options) {
  const compilerOptions = { target: "es2020", ...options };
  return ts.transpileModule(source, { fileName: "a.ts", compilerOptions });
}

for (const flags of ["-s", "--source-maps=inline", "-s inline", "-s --target es5"]) {
  test(`Node finds the original places with ${flags}`, (t) => {
    const p = project(t, { "src/x/a.js": throwing(), "src/crlf.js": throwing().replaceAll("\n", "\r\n") });
    p.build(`${flags} src -d out`);
    assert.equal(p.has("out/x/a.js.map"), !flags.includes("inline"));
    assertTraces(p, "out/x/a.js", "src/x/a.js", throwing());
    assertTraces(p, "out/crlf.js", "src/crlf.js", throwing());
  });

  test(`Node finds the original places through tsc's map with ${flags}`, (t) => {
    const source = `interface Erased {\n  a: 1;\n}\n${throwing(": any")}`;
    const external = tsc(source, { sourceMap: true });
    const rooted = { ...JSON.parse(external.sourceMapText), sourceRoot: "../../ts/" };
    const p = project(t, {
      "js/external/a.js": external.outputText,
      "js/external/a.js.map": external.sourceMapText,
      "js/inline/a.js": tsc(source, { inlineSourceMap: true }).outputText,
      "js/rooted/a.js": external.outputText,
      "js/rooted/a.js.map": JSON.stringify({ version: 3, sections: [{ offset: { line: 0, column: 0 }, map: rooted }] }),
    });
    assert.doesNotMatch(p.build(`${flags} js -d out/deeper -D`).stderr, /warning/);
    for (const [kind, folder] of [["external", "js/external"], ["inline", "js/inline"], ["rooted", "ts"]]) {
      assert.equal(references(p.read(`out/deeper/${kind}/a.js`)), 1);
      assertTraces(p, `out/deeper/${kind}/a.js`, `${folder}/a.ts`, source);
    }
    p.build(`${flags} js/external --write`);
    assertTraces(p, "js/external/a.js", "js/external/a.ts", source);
  });
}

test("TypeScript lowered to ES5 maps to the TypeScript", (t) => {
  const p = project(t, { "a.ts": throwing(": any") });
  p.build("a.ts -d out -s --target es5");
  assertTraces(p, "out/a.js", "a.ts", throwing(": any"));
});

test("every name and literal of the original maps to its own column", (t) => {
  const source = `var before = ["😀", first]; ${SUM.replaceAll("\n", " ")} after("𝒳", last);\n`;
  const p = project(t, { "a.js": source });
  p.build("a.js -o out/b.js -s");
  const json = JSON.parse(p.read("out/b.js.map"));
  assert.deepEqual([json.version, json.file, json.sources, json.sourcesContent], [3, "b.js", ["../a.js"], [source]]);

  const [map, code] = [new SourceMap(json), p.read("out/b.js")];
  const found = new Set();
  for (const { start, end } of parse(code).tokens) {
    const lines = code.slice(0, start).split("\n");
    const { originalColumn } = map.findEntry(lines.length - 1, lines.at(-1).length);
    if (source.startsWith(code.slice(start, end), originalColumn)) found.add(originalColumn);
  }
  const words = parse(source).tokens.filter(({ type }) => ["name", "num", "string"].includes(type.label));
  const lost = words.filter(({ start }) => !found.has(start)).map(({ start }) => start);
  // The callee is the one word that a jump has no use for.
  assert.deepEqual(lost, [source.indexOf("sum(n - 1")]);
});

test("a byte order mark takes no column, also through ES5", (t) => {
  const p = project(t, { "plain.js": "let a=b;a.c()", "marked.js": "\ufefflet a=b;a.c()" });
  for (const flags of ["", "--target es5"]) {
    p.build(`plain.js marked.js -d out -s ${flags}`);
    const [plain, marked] = ["plain", "marked"].map((name) => JSON.parse(p.read(`out/${name}.js.map`)).mappings);
    assert.equal(marked, plain);
  }
});

test("on standard output the map is inline", (t) => {
  const p = project(t, { "src/a.js": throwing() });
  for (const command of ["src/a.js -s", "-f src/a.js -s"]) {
    p.write("out.js", p.build(command, { input: throwing() }).stdout);
    assertTraces(p, "out.js", "src/a.js", throwing());
  }
});

test("names that mean something in a URL or a comment still work, also once moved", unixOnly, (t) => {
  const name = "é #1? 100% `a:b` *.js";
  const p = project(t, { [`here/src/${name}`]: throwing(), "line\nbreak\u2028.js": SUM });
  p.build("here/src -d here/out -s");
  renameSync(p.path("here"), p.path("there"));
  assertTraces(p, `there/out/${name}`, `there/src/${name}`, throwing());
  p.build(["line\nbreak\u2028.js", "-s", "-d", "out"]);
  assert.equal(p.node("out/line\nbreak\u2028.js").stdout, TOTAL);
});

test("an input's map that is of no use gives a warning, and a map to the input", (t) => {
  const p = project(t, { "junk.map": "{", "empty.map": "{}", "folder/a": "" });
  for (const url of ["missing.map", "junk.map", "empty.map", "folder", "webpack://a/a.map", "data:;base64,!"]) {
    const source = `${throwing()}//# sourceMappingURL=${url}\n`;
    p.write("a.js", source);
    assert.match(p.build("a.js -s -o out.js").stderr, /^warning: a\.js: its own source map is ignored: /);
    assert.equal(references(p.read("out.js")), 1);
    assertTraces(p, "out.js", "a.js", source);
  }
});

test("a sourceMappingURL that is not a closing comment is left alone", (t) => {
  const p = project(t);
  const comment = "//# sourceMappingURL=a.map";
  const programs = [
    `a = "${comment}";`,
    `a = '${comment}'`,
    `a = \`\n${comment}\n\`;`,
    `a = \`\n${comment}\n// \``,
    `a = "\\\n${comment}"`,
    `a = /[${comment}]/`,
    `a = <p>\n${comment}</p>`,
    `/*\n${comment} */`,
    `a = "/*# sourceMappingURL=a.map */"`,
  ];
  for (const input of programs) {
    const { stdout, stderr } = p.build("-s", { input });
    assert.deepEqual([stdout.slice(0, input.length + 1), stderr], [`${input}\n`, ""]);
  }
  for (const input of [`a();${comment}`, "a();\n/*# sourceMappingURL=a.map */\n", `a();\r\n${comment}\r\n//# debugId=1`]) {
    assert.equal(references(p.build("-s", { input }).stdout), 1, input);
  }
});

test("the input's debug id and ignored sources stay", (t) => {
  const debugId = "85314830-023f-4cf1-a267-535f4e37bb17";
  const core = { version: 3, sources: ["own.js", "vendor.js"], names: [], mappings: "AAAA;ACAA" };
  const maps = [
    { ...core, debugId, ignoreList: [1] },
    { ...core, debugId, x_google_ignoreList: [1] },
    { version: 3, debugId, sections: [{ offset: { line: 0, column: 0 }, map: { ...core, ignoreList: [1] } }] },
  ];
  for (const map of maps) {
    const source = `${SUM}//# sourceMappingURL=a.map\n//# debugId=${debugId}\n`;
    const p = project(t, { "a.js": source, "a.map": JSON.stringify(map) });
    for (const flags of ["", "--target es5"]) {
      p.build(`a.js -s -o b.js ${flags}`);
      const built = JSON.parse(p.read("b.js.map"));
      assert.deepEqual([built.debugId, built.ignoreList.map((index) => built.sources[index])], [debugId, ["vendor.js"]]);
      assert.ok(p.read("b.js").includes(`//# debugId=${debugId}\n`));
    }
  }
});

test("a declaration file gets no map", (t) => {
  const p = project(t, { "src/a.d.ts": "declare const a: 1;\n", "src/b.js": PLAIN });
  p.build("src -d out -s");
  assert.deepEqual(p.list("out"), ["a.d.ts", "b.js", "b.js.map"]);
  assert.equal(p.read("out/a.d.ts"), p.read("src/a.d.ts"));
});
