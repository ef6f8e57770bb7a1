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
  assert.match(stdout, /^ack\.js:1:\d+: ack: looped \(inline, 1 of 2 self calls\); stack not bounded, but @stacksafe would help\n {2}1:43: .+ \[[a-z-]+\]$/m);
  assert.match(stdout, /^fact\.js:1:\d+: fact: not looped; stack not bounded, but @stacksafe would help\n {2}2:18: .+ \[[a-z-]+\]\n {2}help: .+$/m);
  assert.match(stdout, /^list\.js:2:\d+: \S*last: not looped, but @tailrec would loop it; stack not bounded$/m);
  assert.match(stdout, /^sum\.js:1:\d+: sum: looped \(inline, 1 self call\); stack bounded$/m);
  assert.match(stdout, /\n4 self-recursive functions in 5 files: 2 looped, 2 not looped \(@tailrec would loop 1\)\.\nStack: 1 bounded, 3 not bounded; a marker would help 3\.\n$/);
  for (const flags of ["--write", "-d out -s -D", "-o out.js"]) assert.equal(p.build(`. --explain ${flags}`).stdout, stdout);
  assert.deepEqual(p.list(), Object.keys(FILES));
  assert.equal(p.read("sum.js"), SUM);
});

test("--explain follows --mode", (t) => {
  const { stdout } = project(t).build("--explain --mode annotated", { input: SUM });
  assert.match(stdout, /^<stdin>:1:\d+: sum: not looped, but @tailrec would loop it; stack not bounded$/m);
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
  const loops = { looped: 2, notLooped: 3, markerWouldLoop: 1 };
  const stacks = { bounded: 1, notBounded: 4, markerWouldBound: 4, mayOnlyDelegate: 0, cycles: 0 };
  assert.deepEqual(summary, { files: 9, failedFiles: 4, functions: 5, ...loops, ...stacks });
  assert.deepEqual(files.map(({ file }) => file), [...Object.keys({ ...FILES, ...bad }), "missing.js"]);

  const [, fact, list, plain, sum, ...failed] = files;
  const fate = ({ functions: [{ looped, form, markerWouldLoop }] }) => [looped, form, markerWouldLoop];
  assert.deepEqual([fact, list, sum].map(fate), [[false, null, false], [false, null, true], [true, "inline", false]]);
  assert.deepEqual(plain, { file: "plain.js", functions: [], cycles: [], errors: [] });
  assert.deepEqual(failed.map(({ errors: [{ code, line, column }] }) => [code, line, column]), [
    ["encoding", 1, 2],
    [fact.functions[0].calls[0].reason.code, 3, 18],
    ["syntax", 2, 9],
    ["io", undefined, undefined],
  ]);
});

test("a mutual cycle is listed with its members", (t) => {
  const input = "const even = (n) => !n || odd(n - 1);\nfunction odd(n) { return !!n && even(n - 1); }\n";
  const { stdout } = project(t).build("--explain", { input });
  assert.match(stdout, /^<stdin>:1:14: even, odd: mutual recursion, which tailloop leaves; stack not bounded$/m);
  assert.match(stdout, /^Left as it is: 1 mutual cycle\.$/m);
});

test("--format github puts each error on its line, and prints no other text of the file", unixOnly, (t) => {
  const name = "a,b:%\n::error::c.js";
  const p = project(t, { [`src/${name}`]: `// @tailrec\n${FACTORIAL.replace("1;", "1; // ##[error]")}`, "src/sum.js": SUM });
  const env = { ...process.env, GITHUB_WORKSPACE: p.path("..") };
  for (const flags of ["--explain", "-d out"]) {
    const { status, stdout, stderr } = p.run(`src ${flags} -q --format github`, { env });
    assert.deepEqual([status, stderr], [1, ""]);
    assert.match(stdout, /^::error file=[^/]+\/src\/a%2Cb%3A%25%0A%3A%3Aerror%3A%3Ac\.js,line=3,col=18,title=tailloop \(not-tail\)::this call of `fact` .+%0Ahelp: .+\n$/);
  }
  assert.equal(p.read("out/sum.js"), p.build("src/sum.js").stdout);
});
