// The functions whose speed is measured. Each program declares `run(depth, seed)`, which gives an integer.
import { LOOPED_LISP, RECURSIVE_LISP } from "./lisp.mjs";

const strict = (code) => `"use strict";\n${code}`;
const sum = (code) => `${code}\nfunction run(depth, seed) { return sum(depth, seed); }`;
const withLoop = (name, around, recursive, byHand) =>
  ({ name, source: strict(around(recursive)), byHand: strict(around(byHand)) });

/** These have a loop written by hand to keep up with. */
export const COMMON = [
  withLoop(
    "plain",
    sum,
    `function sum(n, total) { if (n === 0) return total; return sum(n - 1, (total + n) | 0); }`,
    `function sum(n, total) { for (; n !== 0; n--) total = (total + n) | 0; return total; }`,
  ),
  withLoop(
    "defaults",
    sum,
    `function sum(n, total = 0, by = 1) { return n === 0 ? total : sum(n - by, (total + n) | 0, by); }`,
    `function sum(n, total = 0, by = 1) { for (; n !== 0; n -= by) total = (total + n) | 0; return total; }`,
  ),
  withLoop(
    "destructuring",
    (code) => `${code}
      const lists = [{ value: 1, next: null }];
      while (lists.length <= 1000) lists.push({ value: lists.length, next: lists.at(-1) });
      function run(depth, seed) { return sum(lists[depth], seed); }`,
    `function sum({ value, next }, total) { return next === null ? total : sum(next, (total + value) | 0); }`,
    `function sum(node, total) {
      for (;;) {
        const { value, next } = node;
        if (next === null) return total;
        node = next;
        total = (total + value) | 0;
      }
    }`,
  ),
  withLoop(
    "closures",
    (code) => `${code}
      const kept = Array.from({ length: 8 }, () => () => 0);
      function run(depth, seed) { return sum(depth, seed) + kept[1](); }`,
    `function sum(n, total) {
      if (n === 0) return total;
      kept[n & 7] = () => n;
      return sum(n - 1, (total + n) | 0);
    }`,
    `function sum(n, total) {
      for (; n !== 0; n--) {
        const now = n;
        kept[n & 7] = () => now;
        total = (total + n) | 0;
      }
      return total;
    }`,
  ),
  ...[["private method", "#sum", ""], ["method with `@tailrec`", "sum", "/** @tailrec */"]].map(([name, key, marker]) =>
    withLoop(
      name,
      (body) => `class Counter {
          constructor(by) { this.by = by; }
          ${body}
          start(n, total) { return this.${key}(n, total); }
        }
        const counter = new Counter(1);
        function run(depth, seed) { return counter.start(depth, seed); }`,
      `${marker}
      ${key}(n, total) { return n === 0 ? total : this.${key}(n - this.by, (total + n) | 0); }`,
      `${key}(n, total) { for (; n !== 0; n -= this.by) total = (total + n) | 0; return total; }`,
    ),
  ),
  withLoop(
    "Lisp evaluator",
    (lisp) => `${lisp}
      const globals = { values: new Map(Object.entries(primitives)) };
      evaluate(read("(define sum (lambda (n total) (if (= n 0) total (sum (- n 1) (+ total n)))))"), globals);
      function run(depth, seed) { return evaluate(["sum", depth, seed], globals); }`,
    RECURSIVE_LISP,
    LOOPED_LISP,
  ),
];

/** These call for the stepped form, or pass their arguments as a list. */
export const AWKWARD = Object.entries({
  "ES5 closures": sum(`var kept = [null, null, null, null, null, null, null, null];
    function sum(n, total) {
      if (n === 0) return total;
      kept[n & 7] = function () { return n; };
      return sum(n - 1, (total + n) | 0);
    }`),
  "ES5 inner function": sum(`function sum(n, total) {
      function add(a, b) { return (a + b) | 0; }
      return n === 0 ? total : sum(n - 1, add(total, n));
    }`),
  "`arguments`, strict": strict(sum(`function sum(n) {
      var total = arguments.length > 1 ? arguments[1] : 0;
      return n === 0 ? total : sum(n - 1, (total + n) | 0);
    }`)),
  "`arguments`, sloppy": sum(`function sum(n, total) {
      return n === 0 ? arguments[1] : sum(n - 1, (total + arguments[0]) | 0);
    }`),
  "lowered rest parameter, sloppy": sum(`function sum(n) {
      for (var length = arguments.length, rest = [], i = 1; i < length; i++) rest[i - 1] = arguments[i];
      return n === 0 ? rest[0] : sum(n - 1, (rest[0] + n) | 0);
    }`),
  "`arguments`, varying in number": strict(sum(`function sum(n, total) {
      if (n === 0) return total;
      return n & 1 ? sum(n - 1, (total + arguments.length) | 0, n) : sum(n - 1, (total + n) | 0);
    }`)),
  "rest and spread": strict(sum(`function sum(n, ...rest) { return n === 0 ? rest[0] : sum(n - 1, ...rest); }`)),
  "spread of an array": strict(sum(`function step(n, total) { return [n - 1, (total + n) | 0]; }
    function sum(n, total) { return n === 0 ? total : sum(...step(n, total)); }`)),
  "`apply`": strict(sum(`function sum(n, total) {
      return n === 0 ? total : sum.apply(this, [n - 1, (total + n) | 0]);
    }`)),
}).map(([name, source]) => ({ name, source }));
