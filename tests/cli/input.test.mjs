import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { truncateSync } from "node:fs";
import { test } from "node:test";
import { BROKEN, linuxOnly, PLAIN, project, SUM, TOTAL, words } from "./project.mjs";

const utf16le = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const utf16be = (text) => utf16le(text).swap16();
const SAVED_AS = {
  "a byte order mark": (text) => Buffer.from(`\ufeff${text}`),
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  "a shebang": (text) => Buffer.from(`#!/usr/bin/env node\n${text}`),
  "UTF-16LE": utf16le,
  "UTF-16BE": utf16be,
};

for (const [way, save] of Object.entries(SAVED_AS)) {
  test(`a file with ${way} loops, keeps its form in place, and is otherwise left byte for byte`, (t) => {
    const sum = `// é😀\n${SUM.replaceAll("sum", "和")}`;
    const p = project(t, { "src/sum.js": save(sum), "src/plain.js": save(PLAIN) });
    p.build("src -d out");
    assert.equal(p.node("out/sum.js").stdout, TOTAL);
    assert.deepEqual(p.bytes("out/plain.js"), save(PLAIN));
    assert.deepEqual(p.build("", { input: save(PLAIN), encoding: "buffer" }).stdout, save(PLAIN));
    p.build("src --write");
    assert.deepEqual(p.bytes("src/sum.js"), save(p.build("", { input: sum }).stdout));
  });
}

test("every dialect is read", (t) => {
  const dialects = {
    "jsx.js": "const a = <p x={1}>hi</p>;",
    "decorators.js": "@a export class B { @c accessor d; }",
    "decorators.ts": "class A { constructor(@b c: D) {} }",
    "attributes.js": 'import a from "./a.json" with { type: "json" };',
    "await.js": "await a;",
    "return.js": "if (a) return;",
    "sloppy.js": "with (a) b = 010; var let, await, yield; c: function d() {} <!-- old",
    "minified.js": "!function(){var a=1}();".repeat(20_000),
    "chain.js": `x = ${"a + ".repeat(20_000)}a;`,
    "else-ifs.js": `${"if (a) { if (b) c; } else ".repeat(5000)}d;`.repeat(3),
  };
  const files = Object.entries(dialects).map(([name, code]) => [name, `${SUM}${code}\n`]);
  const p = project(t, { ...Object.fromEntries(files), "empty.js": "" });
  assert.match(p.build(". -d out").stderr, /Compiled 11 files .* 10 functions looped/);
  for (const [name, code] of Object.entries(dialects)) assert.ok(p.read(`out/${name}`).endsWith(`${code}\n`), name);
  assert.equal(p.read("out/empty.js"), "");
});

test("a file in another encoding passes byte for byte if nothing in it loops", (t) => {
  const latin1 = (text) => Buffer.from(text, "latin1");
  const files = {
    "latin1.js": latin1(`// \xa9 Andr\xe9\n${PLAIN}var a = "caf\xe9";\n//# sourceMappingURL=a.map\n`),
    "shift-jis.ts": latin1(`/* \x95\x5c\x8e\xa6 */\r\n${SUM.replace("return sum", "return 1 + sum")}`),
    "surrogate.js": utf16le("a; // \ud800"),
  };
  for (const [name, bytes] of Object.entries(files)) {
    const p = project(t, { [name]: bytes });
    for (const flags of ["", "-s", "-s inline"]) {
      p.build(`${name} -d out ${flags}`);
      assert.deepEqual([p.list("out"), p.bytes(`out/${name}`)], [[name], bytes]);
    }
    assert.deepEqual(p.build(["-f", name], { input: bytes, encoding: "buffer" }).stdout, bytes);
    p.build(`${name} --explain`);
    p.build(`${name} --write`);
    assert.deepEqual(p.bytes(name), bytes);
    assert.match(p.run(`${name} --target es5`).stderr, /\[encoding\]/);
  }
  assert.match(project(t).run("", { input: latin1("// \xe9\n/** @tailrec */ a;") }).stderr, /\[stray-marker\]/);
});

test("bytes that are not text are an error with their place, in a file that would change or does not parse", (t) => {
  const files = {
    "latin1.js": [Buffer.from(`${SUM}"caf\xe9";\n`, "latin1"), "UTF-8", "6:5"],
    "cr.js": [Buffer.from(`${SUM}// \xe9`.replaceAll("\n", "\r"), "latin1"), "UTF-8", "6:4"],
    "cut.js": [Buffer.from("'😀' + '😀").subarray(0, -1), "UTF-8", "1:9"],
    "surrogate.js": [utf16le(`a;\n'\ud800';${SUM}`), "UTF-16LE", "2:2"],
    "odd.js": [utf16be("ab").subarray(0, -1), "UTF-16BE", "1:2"],
  };
  for (const [name, [bytes, encoding, place]] of Object.entries(files)) {
    const p = project(t, { [name]: bytes });
    const { status, stderr } = p.run([name, "--write"]);
    assert.equal(status, 1);
    assert.ok(stderr.includes(`not valid ${encoding}`) && stderr.includes(`${name}:${place}\n`), stderr);
    assert.deepEqual(p.bytes(name), bytes);
    assert.equal(p.run([name, "--explain"]).stderr, stderr.slice(0, stderr.lastIndexOf("Compiled")));
  }
});

test("an error is on the same line whatever ends the lines", (t) => {
  const p = project(t);
  const marked = "a;\n/** @tailrec */\nfunction f(n) {\n  return 1 +\n    f(n);\n}\n";
  for (const [input, flags, place] of [[BROKEN, "", "2:9"], [marked, "", "5:5"], ["a;\nclass A {\n@b c() {} }", "--target es5", "3:1"]]) {
    const trimmed = (newline) => p.run(flags, { input: input.replaceAll("\n", newline) }).stderr.replace(/ +$/gm, "");
    assert.ok(trimmed("\n").includes(`<stdin>:${place}\n`));
    for (const newline of ["\r", "\r\n", "\u2028", "\u2029"]) assert.equal(trimmed(newline), trimmed("\n"));
  }
});

test("no control character of a file reaches the terminal", (t) => {
  const controls = "\x1b\x7f\x85\x9b31m\x9d";
  const method = `a = { "${controls}"(n) { return 1 + this["${controls}"](n); } };`;
  for (const input of [`"${controls}" + ;`, "\x9b", method, method.replace("{ ", "{ /** @tailrec */ ").repeat(12)]) {
    for (const flags of ["--explain", "--explain --format json"]) {
      const { stdout, stderr } = project(t).run([...words(flags), "-f", `${controls}.js`], { input });
      assert.match(stdout + stderr, /31m/);
      assert.doesNotMatch(stdout + stderr, /[^\P{Cc}\n]/u);
      if (flags.endsWith("json")) assert.equal(JSON.parse(stdout).files[0].file, `${controls}.js`);
    }
  }
});

test("every broken marker is listed, and only the first ten draw their line", (t) => {
  const input = Array.from({ length: 500 }, (_, n) => `/** @tailrec */ function f${n}() { return -f${n}(); }`).join("");
  const { status, stderr } = project(t).run("", { input });
  assert.deepEqual([status, stderr.match(/\[not-tail\]/g).length, stderr.match(/-->/g).length], [1, 500, 10]);
  assert.ok(stderr.includes(`<stdin>:1:${input.lastIndexOf("f499") + 1}: `));
});

test("TypeScript that the parser would read over and over is refused", (t) => {
  const run = (input) => project(t).run("-f a.ts", { input });
  assert.equal(run(`[${"a < b, ".repeat(1000)}]`).status, 0);
  assert.equal(run(`[${"(a < b), ".repeat(8000)}]`).status, 0);
  for (const input of [`[${"a<b,".repeat(8000)}]`, `${"<T>(".repeat(3000)}a${")".repeat(3000)}`]) {
    assert.match(run(input).stderr, /\[too-deep\]: the code can be read in too many ways\n.*a\.ts:1:/);
  }
});

test("too little address space is named as the cause", linuxOnly, (t) => {
  const { status, stderr } = project(t, { "a.js": "a;" }).shell(`ulimit -v 150000; exec "$0" a.js`);
  assert.equal(status, 1);
  assert.match(stderr, /\[memory\]: there is not enough memory[^]*a\.js[^]*ulimit -v/);
});

test("hostile files get a short error under a memory cap, alone and in a folder", linuxOnly, (t) => {
  const files = {
    "parentheses.js": ["(".repeat(2e6) + "1" + ")".repeat(2e6), "too-deep"],
    "arrows.js": ["a=>".repeat(1e6) + "1", "too-deep"],
    "else-if.js": ["if (a) { `${b}` } else ".repeat(1e5) + "c", "too-deep"],
    "junk.js": [createHash("shake256", { outputLength: 1e6 }).update("junk").digest(), "encoding"],
    "zeros.js": [Buffer.alloc(1e6), "syntax"],
  };
  const p = project(t, { "src/sum.js": SUM });
  const capped = (command) => p.shell(`ulimit -v 1000000; ulimit -t 60; exec "$0" ${command}`);
  for (const [name, [contents, code]] of Object.entries(files)) {
    p.write(`src/${name}`, contents);
    const { status, stdout, stderr } = capped(`src/${name}`);
    assert.deepEqual([status, stdout], [1, ""], stderr);
    assert.ok(stderr.includes(`[${code}]`) && stderr.includes(name) && stderr.length < 2_000, stderr.slice(0, 2_000));
  }
  assert.match(capped("src -d out").stderr, /Compiled 1 file .* 5 files failed/);
  assert.equal(p.node("out/sum.js").stdout, TOTAL);
});

test("input past the size limit is refused, even if it never ends", linuxOnly, (t) => {
  const p = project(t, { "huge.js": "" });
  truncateSync(p.path("huge.js"), 2 ** 36);
  for (const script of [`"$0" huge.js`, `yes | "$0" -f huge.js`]) {
    const { status, stderr } = p.shell(script);
    assert.equal(status, 1);
    assert.match(stderr, /huge\.js: the file is larger than the limit of 256 MiB/);
  }
});
