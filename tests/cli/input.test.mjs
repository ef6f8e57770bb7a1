import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { truncateSync } from "node:fs";
import { test } from "node:test";
import { linuxOnly, PLAIN, project, SUM, TOTAL } from "./project.mjs";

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

test("bytes that are not text are an error with their place", (t) => {
  const files = {
    "latin1.js": [Buffer.from(`${SUM}"caf\xe9";\n`, "latin1"), "UTF-8", "6:5"],
    "cut.js": [Buffer.from("'😀' + '😀").subarray(0, -1), "UTF-8", "1:9"],
    "surrogate.js": [utf16le("a;\n'\ud800';"), "UTF-16LE", "2:2"],
    "odd.js": [utf16be("ab").subarray(0, -1), "UTF-16BE", "1:2"],
  };
  for (const [name, [bytes, encoding, place]] of Object.entries(files)) {
    const p = project(t, { [name]: bytes });
    const { status, stderr } = p.run([name, "--write"]);
    assert.equal(status, 1);
    assert.ok(stderr.includes(`not valid ${encoding}`) && stderr.includes(`${name}:${place}\n`), stderr);
    assert.deepEqual(p.bytes(name), bytes);
  }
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
