import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { runAll } from "../support/engine.mjs";
import { loadFixtures, withoutMarkers } from "../support/fixtures.mjs";
import { parse } from "../support/syntax.mjs";
import { project, SUM, TOTAL } from "./project.mjs";

const ES2015 = `class Counter {
  constructor(step = 1) { this.step = step; }
  count(limit) {
    const go = (n, total = 0) => (n === 0 ? total : go(n - 1, total + this.step));
    return go(limit);
  }
}
class Double extends Counter {
  constructor() { super(2); }
  static of(...steps) { return steps.map((step) => new Counter(step)); }
}
const counters = [new Double(), ...Double.of(3)];
for (const counter of counters) {
  let { step } = counter, [label] = ["\\u{61}", 0b1];
  console.log(\`\${label} \${step} \${counter.count(1000000)}\`);
}
`;

function mujs(path) {
  const { error, stdout, stderr } = spawnSync("mujs", [path], { encoding: "utf8" });
  if (error) throw error;
  return stdout + stderr;
}

test("an ES2015 program with a million-deep recursion runs in MuJS", (t) => {
  const p = project(t, { "a.js": ES2015 });
  p.build("a.js --target es5 -o looped.js");
  assert.ok(parse(p.read("looped.js"), { edition: 5 }));
  assert.equal(mujs(p.path("looped.js")), "a 2 2000000\na 3 3000000\n");
  p.build("a.js --target es5 -o lowered.js --mode annotated");
  assert.match(mujs(p.path("lowered.js")), /overflow/);
});

test("a @stacksafe function recurses in MuJS as deeply as it likes, unless it needs a newer built-in", (t) => {
  const fixtures = loadFixtures().filter(({ name, source, expect, module }) =>
    /stacksafe\/.*js$/.test(name) && expect !== "error" && !module && !source.includes("__proto__"));
  const p = project(t);
  for (const { name, source } of fixtures) {
    p.write(`unmarked/${name}`, `var DEPTH = 10;\n${withoutMarkers(source)}`);
    p.write(`marked/${name}`, `var DEPTH = 2000;\n${source}`);
  }
  p.build("unmarked -d lowered --target es5 --mode annotated");
  p.build("marked -d both --target es5");
  p.build("marked -d safe");
  const fair = fixtures.filter(({ name }) => mujs(p.path(`lowered/${name}`)) === p.node(`unmarked/${name}`).stdout);
  t.diagnostic(`${fair.length} of ${fixtures.length} run in MuJS without the marker: ${fair.map(({ name }) => name)}`);
  assert.ok(fair.length >= 10);
  // MuJS warns of a function in a block, and prints the last digit of some fractions in its own way.
  const comparable = (text) => text.replace(/.*: warning: .*\n/g, "").replace(/(\.\d{12})\d+/g, "$1");
  for (const { name } of fair) assert.equal(comparable(mujs(p.path(`both/${name}`))), comparable(p.node(`safe/${name}`).stdout), name);
});

test("newer syntax becomes ES5 that behaves the same", (t) => {
  const source = `#!/usr/bin/env node
  /*! licence */
  class A { #x = 1_000; static y; static { A.y = 2 ** 3; } has(o) { return #x in o && o.#x; } }
  async function* items() { try { yield* [1, 2]; throw 0; } catch { yield 3n; } }
  const { a, ...rest } = { a: null, b: /(?<c>.)/su.exec("😀").groups.c, ...{ ["d"]: 4 } };
  (async () => {
    let seen;
    for await (const item of items()) (seen ??= []).push(item);
    for (const member of new Set(["s"])) seen.push(member);
    console.log(new A().has(new A()), A.y, a?.b ?? rest, seen);
  })();`;
  const p = project(t, { "a.js": source });
  p.build("a.js --target es5 -o b.js");
  assert.ok(parse(p.read("b.js"), { edition: 5 }));
  assert.match(p.read("b.js"), /^#!\/usr\/bin\/env node\n[^]*\/\*! licence \*\//);
  for (const name of ["a.js", "b.js"]) assert.equal(p.node(name).stdout, "1000 8 { b: '😀', d: 4 } [ 1, 2, 3n, 's' ]\n");
});

test("a body with closures keeps its meaning once it is in a loop", (t) => {
  const source = `"use strict";
  function collect(n, found) {
    found.push(early, again);
    check: {
      if (n % 2) break check;
      found.push(() => "even " + n);
    }
    if (n === 0) return () => found.map((each) => each()).join();
    return collect(n - 1, found);
    function early() { return n; }
    function again(done) { return done ? -n : "" + again(true); }
  }
  const report = collect(2, []);
  console.log(report() + (report.name || ""));`;
  const p = project(t, { "a.js": source });
  assert.match(p.build("a.js --target es5 -o b.js").stderr, /1 function looped/);
  const printed = [p.node("a.js").stdout, p.node("b.js").stdout, mujs(p.path("b.js"))];
  assert.deepEqual(printed, Array(3).fill("2,-2,even 2,1,-1,0,0,even 0\n"));
});

test("TypeScript becomes JavaScript, while modules and JSX stay", (t) => {
  const p = project(t, {
    "src/a.ts": `enum E { A }\n${SUM.replace("n, total", "n: number, total: number").replace("0));", "E.A));")}`,
    "src/b.mts": 'import type { T } from "t";\nimport { c } from "./c.cjs";\nconsole.log(c as T);\n',
    "src/c.cts": 'exports.c = <string>"c";\n',
    "src/d.tsx": 'import React from "react";\nexport const d = (n: number) => <b>{n}</b>;\n',
    "src/e.d.ts": "declare const e: 1;\n",
  });
  p.build("src -d out --target es5");
  assert.deepEqual(p.list("out"), ["a.js", "b.mjs", "c.cjs", "d.jsx", "e.d.ts"]);
  assert.equal(mujs(p.path("out/a.js")), TOTAL);
  assert.equal(p.node("out/b.mjs").stdout, "c\n");
  assert.match(p.read("out/d.jsx"), /^import React from "react";\nexport var d = function d?\(n\) {\s+return <b>{n}<\/b>/);
  assert.equal(p.read("out/e.d.ts"), p.read("src/e.d.ts"));
});

test("--write does not erase types", (t) => {
  const p = project(t, { "a.ts": "let a: 1;\n" });
  const { status, stderr } = p.run(". --write --target es5");
  assert.deepEqual([status, p.read("a.ts")], [1, "let a: 1;\n"]);
  assert.match(stderr, /a\.ts: --target es5 would erase its types/);
});

test("what cannot be lowered is refused at its place in the original", (t) => {
  const p = project(t);
  const refused = {
    "class A { @b c() {} }": /cannot lower decorators\n.*<stdin>:6:11\n/,
    "class A { accessor b; }": /cannot lower `accessor` fields\n.*<stdin>:6:11\n/,
    "() => <this.A />": /cannot lower `this` in a tag's name\n.*<stdin>:6:8\n/,
    "class A { b() { this.#c; } }": /#c[^]*<stdin>:6:/,
    [`${"if (a) ".repeat(1000)};`]: /statements that are nested this deeply\n.*<stdin>:6:1751\n/,
    [`${"{ a; ".repeat(1000)}${"}".repeat(1000)}`]: /statements that are nested this deeply/,
    [`a${" ?? a".repeat(90_000)}`]: /nested this deeply\n.*<stdin>:6:1\n/,
    [`\`${"${a}".repeat(90_000)}\``]: /nested this deeply/,
    [`({${"...a, b,".repeat(90_000)}})`]: /nested this deeply/,
  };
  for (const [code, message] of Object.entries(refused)) {
    const { status, stdout, stderr } = p.run("--target es5", { input: SUM + code });
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, message);
  }
});

test("a long chain is lowered", (t) => {
  const p = project(t, { "a.js": `const a = 1; console.log(${"a + ".repeat(20_000)}a);` });
  p.build("a.js --target es5 -s -o b.js");
  assert.equal(p.node("b.js").stdout, "20001\n");
});

test("statements are lowered up to their limit, which `else if` does not count towards", (t) => {
  const chain = `${"if (!a) { a; } else ".repeat(2000)}console.log(a);`;
  const p = project(t, { "a.js": `const a = 1; ${"if (a) {".repeat(248)}${chain}${"}".repeat(248)}` });
  p.build("a.js --target es5 -o b.js");
  assert.equal(p.node("b.js").stdout, "1\n");
});

test("a loop fixture that lowering alone keeps correct is still correct, and still loops", async (t) => {
  const fixtures = loadFixtures().filter(({ name, expect }) => expect === "loop" && name.endsWith(".js"));
  const p = project(t);
  for (const { name, source } of fixtures) {
    p.write(`marked/${name}`, source);
    p.write(`unmarked/${name}`, withoutMarkers(source));
  }
  p.build("marked -d looped");
  p.run("marked -d both --target es5");
  p.run("unmarked -d lowered --target es5 --mode annotated");
  const run = (list, folder, depth) =>
    runAll(list.map(({ name, module }) => ({ scripts: [p.read(`${folder}/${name}`)], module, depth })));

  const lowerable = fixtures.filter(({ name }) => p.has(`lowered/${name}`));
  const [original, lowered] = await Promise.all([run(lowerable, "marked", 50), run(lowerable, "lowered", 50)]);
  const fair = lowerable.filter((_, index) => isDeepStrictEqual(original[index], lowered[index]));
  t.diagnostic(`lowering alone keeps ${fair.length} of ${fixtures.length} correct`);
  assert.ok(fair.length > fixtures.length / 2);
  for (const depth of [50, 200_000]) {
    const [wanted, got] = await Promise.all([run(fair, "looped", depth), run(fair, "both", depth)]);
    const byName = (results) => Object.fromEntries(fair.map(({ name }, index) => [name, results[index]]));
    assert.deepEqual(byName(got), byName(wanted));
    assert.deepEqual(got.filter(({ thrown }) => thrown), []);
  }
});
