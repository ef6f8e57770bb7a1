// A long fuzz run still meets bugs of the tools that run after tailloop. Each is shown here on a loop
// that was written by hand. When one is fixed, drop it here and in docs/testing.md.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BUILDS } from "./support/compilers.mjs";
import { runAll } from "./support/engine.mjs";

const BUGS = [
  ["tsc es5", "loses `arguments` in a generator", "function* f(n) { for (; n; n--) yield arguments.length; } console.log(f(1, 2, 3).next().value);"],
  [
    "tsc es5",
    "loses `arguments` in an arrow",
    "function f() { const k = (n) => { while (n) n--; return arguments.length; }; return k(1); } console.log(f(1, 2, 3));",
  ],
  [
    "tsc es5",
    "names a function that uses `new.target`, which hides an outer variable",
    "var f = 1, owner = { f: function* (n) { while (n--) yield new.target ?? typeof f; } }; console.log(owner.f(1).next().value);",
  ],
  [
    "tsc es5",
    "half renames a block's class that a closure keeps",
    `{ class Base { static get a() { return 1; } }
      var make = () => class extends Base { f(n) { while (n) n--; return n; } }; }
    console.log(new (make())().f(1));`,
  ],
  [
    "tsc es5",
    "half renames a block's constructor in a file with `let`",
    `{ function Owner() {} Owner.prototype.f = ((f) => f)(function (n) { while (n) { let step = 1; n -= step; } return n; }); console.log(new Owner().f(1)); }`,
  ],
  [
    "swc es5",
    "gives a block's function the name of the parameter that it hides",
    "function f(n) { var step = (0, function (d) { { function d() {} } return typeof d; }); while (n--) console.log(step(1)); } f(1);",
  ],
  [
    "swc es5",
    "confuses a variable called `arguments` with the object",
    "function f(n) { var step = function () { console.log(arguments.length); var arguments; }; while (n--) step.apply(null, arguments); } f(1);",
  ],
  [
    "swc es5",
    "makes a `var` anew in each round of a loop with a closure",
    "var all = []; for (var i = 0; i < 2; i++) { class Base {} (() => Base)(); var last = i; all.push(() => last); } console.log(all[0]());",
  ],
  [
    "swc es5",
    "declares its variable for an object with `super` in the next function",
    `"use strict"; function f(n) { while (n--) if (n) console.log({ m() { return super.a; } }.m()); else console.log((function () { return 1; })()); } f(2);`,
  ],
  [
    "swc es5",
    "returns its own signal for `continue` from a generator that is being closed",
    `function* f(n) { a: while (n--) { let k = n; try { yield () => k; } finally { continue a; } } }
    const rounds = f(1); rounds.next(); console.log(rounds.return("closed").value);`,
  ],
  [
    "swc minify",
    "moves an arrow that reads `arguments` into another function",
    `var run = (f) => f();
    (function () { let f = (n) => { while (n--) console.log(arguments.length); }; run(function () { f(1); }); }).call(1, 2);`,
  ],
  [
    "terser",
    "reads a variable before the `valueOf` that writes it",
    `function f(c) { var b = { valueOf() { b = 2; } }; function k(e, unused) { for (var n = 1; n--; ) console.log(typeof b); } k(c, c + b); } f(1);`,
  ],
  [
    "swc es5",
    "loses the `this` of an async arrow's default in a field of a subclass",
    `class B {} class A extends B { x = 7; f = async (n) => { var step = async (e = this) => console.log(e.x); while (n--) step(); }; }
    new A().f(1);`,
  ],
  [
    "tsc es5",
    "names a function that uses `new.target` as it names a temporary",
    "var o = {}; o.f = (0, function (list) { var target = new.target; for (var n = 1; n--; ) { let [a, b] = list; console.log(a); } }); o.f([1]);",
  ],
  [
    "terser",
    "drops a read whose result is unused, with its exception",
    "function f(a, arguments) { for (var n = 1, unused; n--; ) unused = arguments[1]; } try { f(1); } catch { console.log('threw'); }",
  ],
  [
    "babel",
    "compares a default with a variable called `undefined`",
    "(function () { var undefined = 0; function f(n = 5) { while (n > 5) n--; return n; } console.log(f(0)); })();",
  ],
  ...["terser", "swc minify"].map((build) => [
    build,
    "drops an operator whose result is unused, with its `valueOf`",
    `function f(a, unused) { for (var n = 2; n; n--) unused = a + a; console.log("end"); } f({ valueOf() { console.log("read"); } });`,
  ]),
  [
    "terser",
    "drops a spread whose result is unused",
    `function f(n) { var unused, step = () => { unused = (function () { return []; })(...0); }; for (step(); n; n--) step(); }
    try { f(1); } catch { console.log("threw"); }`,
  ],
  [
    "terser",
    "hoists a block's generator",
    "(function () { var b = 1; function f(n) { while (n--) { { function* b() {} } console.log(b); } } f(1); f(1); })();",
  ],
];

for (const [build, bug, source] of BUGS) {
  test(`${build} ${bug}`, async () => {
    const [compiled] = BUILDS[build].alone([{ name: "main.js", source, module: false }]);
    const [before, after] = await runAll([source, compiled].map((code) => ({ scripts: [code] })), { patienceMs: 10_000 });
    assert.equal(before.thrown, undefined);
    assert.notDeepEqual(after, before);
  });
}
