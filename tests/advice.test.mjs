// What --explain says must be true, and its advice must work when it is followed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explainAll, withMarker } from "./support/advice.mjs";
import { loadFixtures, withoutMarkers } from "./support/fixtures.mjs";

test("on every fixture, a marker is offered only if it is then accepted", () => {
  const files = loadFixtures().flatMap(({ name, source }) => [
    { name: `marked/${name}`, source },
    { name: `unmarked/${name}`, source: withoutMarkers(source) },
  ]);
  const trials = [];
  explainAll(files).forEach(({ functions, errors }, index) => {
    const { name, source } = files[index];
    for (const each of functions) {
      const helps = each.calls.map(({ reason }) => reason?.help ?? "");
      const offered = new Set(helps.flatMap((help) => /^(?:mark the function|write) `[/* ]*(@\w+)/.exec(help)?.[1] ?? []));
      assert.ok([...offered].every((marker) => marker === each.suggestedMarker), `${name}: ${each.name}`);
      if (each.suggestedMarker) trials.push({ name: `${trials.length}/${name}`, source: withMarker(source, each), each, errors });
    }
  });
  assert.ok(trials.length > 200, `${trials.length} suggestions`);

  explainAll(trials).forEach(({ functions, errors }, index) => {
    const { name, each, errors: before } = trials[index];
    const after = functions.find(({ line, column }) => line === each.line && column >= each.column);
    assert.ok(after.looped && after.marker === each.suggestedMarker, `${name}: ${each.name}`);
    assert.ok(after.calls.every(({ reason }) => !reason || reason.code === "call-opted-out"), `${name}: ${each.name} still recurses`);
    assert.ok(errors.length <= before.length, `${name}: ${errors[0]?.message}`);
  });
});

const CASES = {
  "a flood fill": [
    "function fill(x, y) { if (!free(x, y)) return; fill(x + 1, y); fill(x - 1, y); fill(x, y + 1); fill(x, y - 1); }",
    { looped: true, bounded: false, suggestedMarker: "@stacksafe" },
  ],
  "a loop": ["const down = (n) => n && down(n - 1);", { bounded: true, suggestedMarker: null }],
  "a loop on a mutual cycle": ["const a = (n) => (n > 9 ? a(n - 1) : b(n)); const b = (n) => n && a(n - 1);", { looped: true, bounded: false }],
  "a call from a timer": ["function poll() { setTimeout(() => poll(), 10); }", { looped: false, bounded: true, suggestedMarker: null }],
  "a call from a listener": ['function f() { on("x", () => f()); emit("x"); }', { bounded: false }],
  "a call from a callback that may run at once": ["function f(n) { tasks.add(() => f(n - 1)); }", { bounded: false }],
  "a linked list": ["class Link { last() { return this.next ? this.next.last() : this; } }", { markerWouldLoop: true, mayOnlyDelegate: false }],
  "what may be delegation": ["class A { close() { return this.socket.close(); } }", { markerWouldLoop: false, mayOnlyDelegate: true }],
  "a function that replaces itself": ["var load = function () { load = real; return load(); };", { suggestedMarker: null, mayOnlyDelegate: true }],
  "an arrow with another `this`": ["class A { handlers = { run: () => this.run() }; }", { suggestedMarker: null, mayOnlyDelegate: true }],
  "an arrow in a field": ["class A { run = (n) => n && this.run(n - 1); }", { suggestedMarker: "@tailrec" }],
  "a link's name on an array": ["class A { left = []; pop() { return this.left.pop(); } set(a) { this.left = a; } }", { suggestedMarker: null }],
  "what tsc writes for an export": ["const f = (n) => n && (0, exports.f)(n - 1); exports.f = f;", { suggestedMarker: "@tailrec" }],
  "an async walk": ["async function size(t) { return t ? 1 + (await size(t.next)) : 0; }", { bounded: false, suggestedMarker: null }],
  "a callback by name": ["function visit(node) { node.kids.forEach(visit); }", { codes: ["passed-on"], suggestedMarker: "@stacksafe" }],
  "a bound method": ["class A { visit(node) { each(node.kids, this.visit.bind(this)); } }", { codes: ["passed-on"], suggestedMarker: null }],
  "a getter": ["class Node { get depth() { return this.parent ? this.parent.depth + 1 : 0; } }", { codes: ["getter"], bounded: false }],
  "a getter through any link": ["class A { get d() { return this.p ? this.p.d + 1 : 0; } }", { codes: ["getter"], mayOnlyDelegate: true }],
  "a wrapper": ["const fib = memoize((n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)));", { codes: ["wrapped", "wrapped"], name: "fib" }],
  "a product": ["const fact = (n) => (n ? n * fact(n - 1) : 1);", { help: /carry the product/ }],
  "a string reverse": ["const back = (s) => (s ? back(s.slice(1)) + s[0] : s);", { help: /has built so far.*same order/ }],
  "two operands": ["const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));", { help: /^mark .*@stacksafe.*in a list/ }],
  "path compression": ["function find(x) { if (up[x] !== x) up[x] = find(up[x]); return up[x]; }", { help: /^mark .*@stacksafe.*in a list/ }],
};

const NO_RECURSION = [
  "class A { map = new Map(); get(key) { return this.map.get(key); } }",
  "import * as path from 'path'; export const tools = { join: (a) => path.join(a) };",
  "class A { get length() { return this.items.length; } }",
  "class A { static run() { new A().run(); } run() {} }",
  "class A { add(b) { return A.add(this, b); } static add() {} }",
  "const stop = watch(source, () => stop());",
  "function tick() { requestAnimationFrame(tick); }",
  "function a() { const b = 1; return use(b); } function b(a) { return a(); } function use(b) { return b(); }",
  "function parse(text) { return this.lexer; } class A { lexer() { return parse(); } }",
];

const reports = explainAll([...Object.values(CASES).map(([source]) => source), ...NO_RECURSION].map((source, index) => ({ name: `${index}.js`, source })));

Object.entries(CASES).forEach(([name, [, { help = /(?:)/, ...facts }]], index) => {
  test(`the report on ${name}`, () => {
    const [first] = reports[index].functions;
    const seen = { ...first, codes: first.calls.map(({ reason }) => reason?.code) };
    assert.deepEqual(Object.fromEntries(Object.keys(facts).map((key) => [key, seen[key]])), facts);
    assert.match(first.calls[0].reason?.help ?? "", help);
  });
});

test("what only shares a name is no recursion", () => {
  const found = reports.slice(-NO_RECURSION.length).map(({ functions, cycles }) => functions.length + cycles.length);
  assert.deepEqual(NO_RECURSION.filter((_, index) => found[index] > 0), []);
});
