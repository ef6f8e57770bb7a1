// Functions that call themselves both in and out of tail position. `run` goes down until the stack
// overflows, and counts the levels in `reached`.
import { RECURSIVE_LISP } from "./lisp.mjs";

const ENDLESS_TREE = `var tree = { value: 1, children: [] };
  tree.left = tree.right = tree.children[0] = tree;`;

export const MIXED = Object.entries({
  "tree walk": `function walk(node) {
      if (!node) return;
      reached++;
      walk(node.left);
      walk(node.right);
    }
    function run() { walk(tree); }`,
  "fold with an accumulator": `function fold(node, total) {
      if (!node) return total;
      reached++;
      return fold(node.right, fold(node.left, total + node.value));
    }
    function run() { fold(tree, 0); }`,
  Ackermann: `function ackermann(m, n) {
      reached++;
      if (m === 0) return n + 1;
      return n === 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
    }
    function run() { ackermann(1, 1e8); }`,
  "five parameters and locals": `function sort(items, low, high, compare, swap) {
      if (low >= high) return items;
      reached++;
      const pivot = high - 1;
      const next = pivot + 1;
      sort(items, low, pivot, compare, swap);
      return sort(items, next + 1, high, compare, swap);
    }
    function run() { sort([], 0, 1e8, null, null); }`,
  "defaults and destructuring": `function fold({ left, right, value }, total = 0) {
      reached++;
      const sum = left ? fold(left, total + value) : total;
      return right ? fold(right, sum) : sum;
    }
    function run() { fold(tree); }`,
  closures: `function find(node, wanted) {
      if (!node) return false;
      reached++;
      return node.children.some((child) => child !== node && child.value === wanted)
        || find(node.left, wanted) || find(node.right, wanted);
    }
    function run() { find(tree, 2); }`,
  "ES5, through a callback": `function visit(node) {
      if (!node) return;
      reached++;
      node.children.forEach(function (child) { child.parent = node; visit(child); });
      visit(node.right);
    }
    function run() { visit(tree); }`,
  "private method": `class Counter {
      #count(node, total) {
        if (!node) return total;
        reached++;
        return this.#count(node.right, this.#count(node.left, total + 1));
      }
      start() { return this.#count(tree, 0); }
    }
    function run() { new Counter().start(); }`,
  "Lisp evaluator": `${RECURSIVE_LISP}
    function run() {
      const globals = { values: new Map(Object.entries({ ...primitives, tick: () => ++reached })) };
      evaluate(read("(begin (define down (lambda (n) (+ 1 (down (tick))))) (down 0))"), globals);
    }`,
}).map(([name, code]) => ({ name, source: `var reached = 0;\n${ENDLESS_TREE}\n${code}` }));
