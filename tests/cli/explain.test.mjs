import assert from "node:assert/strict";
import { test } from "node:test";
import { BROKEN, PLAIN, project, SUM, unixOnly } from "./project.mjs";

const FACTORIAL = "function fact(n) {\n  return n ? n * fact(n - 1) : 1;\n}\n";
const METHOD = "class List {\n  last() {\n    return this.next ? this.next.last() : this;\n  }\n}\n";
const ACKERMANN = "const ack = (m, n) => (m ? ack(m - 1, n ? ack(m, n - 1) : 1) : n + 1);\n";
const FILES = { "ack.js": ACKERMANN, "fact.js": FACTORIAL, "list.js": METHOD, "plain.js": PLAIN, "sum.js": SUM };

test("--explain lists each self-recursive function with its fate, and writes no code", (t) => {
  const p = project(t, FILES);
  const { stdout, stderr } = p.build(". --explain");
  assert.equal(stderr, "");
  assert.match(stdout, /^ack\.js:1:\d+: ack: looped \(inline, 1 of 2 self calls\)\n {2}1:43: .+ \[[a-z-]+\]$/m);
  assert.match(stdout, /^fact\.js:1:\d+: fact: not looped\n {2}2:18: .+ \[[a-z-]+\]\n {2}help: .+$/m);
  assert.match(stdout, /^list\.js:2:\d+: \S*last: not looped, but @tailrec would loop it$/m);
  assert.match(stdout, /^sum\.js:1:\d+: sum: looped \(inline, 1 self call\)$/m);
  assert.match(stdout, /\n4 self-recursive functions in 5 files: 2 looped, 2 not looped \(@tailrec would loop 1\)\.\n$/);
  for (const flags of ["--write", "-d out -s -D", "-o out.js"]) assert.equal(p.build(`. --explain ${flags}`).stdout, stdout);
  assert.deepEqual(p.list(), Object.keys(FILES));
  assert.equal(p.read("sum.js"), SUM);
});

test("--explain follows --mode", (t) => {
  const { stdout } = project(t).build("--explain --mode annotated", { input: SUM });
  assert.match(stdout, /^<stdin>:1:\d+: sum: not looped, but @tailrec would loop it$/m);
});

test("a broken @tailrec fails --explain and a build alike", (t) => {
  const p = project(t, { "fact.js": `/** @tailrec */\n${FACTORIAL}`, "sum.js": SUM });
  const { status, stdout, stderr } = p.run(". --explain");
  assert.equal(status, 1);
  assert.match(stdout, /fact: not looped[^]*sum: looped[^]*1 file failed/);
  assert.match(stderr, /fact\.js:3:18\n[^]*\^{11}/);
  assert.deepEqual(p.run("fact.js"), { status: 1, signal: null, stdout: "", stderr });
});

test("a closed pipe does not hide a broken @tailrec", unixOnly, (t) => {
  const p = project(t, { "a.js": `{${SUM}}`.repeat(3_000), "b.js": SUM, "z.js": `// @tailrec\n${FACTORIAL}` });
  assert.match(p.shell(`("$0" . --explain 2>/dev/null; echo "status $?" >&2) | head -c 1`).stderr, /^status 1\n$/);
});

test("--format json has the same facts, with every kind of error", (t) => {
  const bad = { "x-latin.js": Buffer.from([0x61, 0xe9]), "y-marked.js": `// @tailrec\n${FACTORIAL}`, "z-syntax.js": BROKEN };
  const { status, stdout, stderr } = project(t, { ...FILES, ...bad }).run(". missing.js --explain --format json");
  assert.deepEqual([status, stderr], [1, ""]);
  const { files, summary } = JSON.parse(stdout);
  assert.deepEqual(summary, { files: 9, failedFiles: 4, functions: 5, looped: 2, notLooped: 3, markerWouldLoop: 1 });
  assert.deepEqual(files.map(({ file }) => file), [...Object.keys({ ...FILES, ...bad }), "missing.js"]);

  const [, fact, list, plain, sum, ...failed] = files;
  const fate = ({ functions: [{ looped, form, markerWouldLoop }] }) => [looped, form, markerWouldLoop];
  assert.deepEqual([fact, list, sum].map(fate), [[false, null, false], [false, null, true], [true, "inline", false]]);
  assert.deepEqual(plain, { file: "plain.js", functions: [], errors: [] });
  assert.deepEqual(failed.map(({ errors: [{ code, line, column }] }) => [code, line, column]), [
    ["encoding", 1, 2],
    [fact.functions[0].calls[0].reason.code, 3, 18],
    ["syntax", 2, 9],
    ["io", undefined, undefined],
  ]);
});
