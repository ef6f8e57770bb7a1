// None may say that it overflows: in Safari, a tail call in strict code does not.

/** @import { Input } from "../compiler/compile.js" */

/** @type {(Input & { name: string })[]} */
export const EXAMPLES = [
  {
    name: "A million calls",
    language: "js",
    source: `function sum(n, total) {
  if (n === 0) return total;
  return sum(n - 1, total + n);
}

function factorial(n) {
  return n < 2 ? 1 : n * factorial(n - 1);
}

console.log(factorial(10));
console.log(sum(1000000, 0));
`,
  },
  {
    name: "Defaults and closures",
    language: "js",
    source: `function countdown(n, thunks = []) {
  if (n === 0) return thunks;
  if (n <= 3) thunks.push(() => n);
  return countdown(n - 1, thunks);
}

console.log(countdown(1000000).map((thunk) => thunk()));
`,
  },
  {
    name: "@tailrec: a method",
    language: "js",
    source: `class Link {
  constructor(value, next) {
    this.value = value;
    this.next = next;
  }

  // Any object may have its own \`last\`, so this takes a marker.
  /** @tailrec */
  last() {
    return this.next ? this.next.last() : this.value;
  }
}

let list = new Link("the end", null);
for (let i = 0; i < 1000000; i++) list = new Link(i, list);
console.log(list.last());
`,
  },
  {
    name: "@tailrec: a broken marker",
    language: "js",
    source: `// The marker fails the build, since \`1 +\` waits for the call.
/** @tailrec */
function length(list) {
  if (list === null) return 0;
  return 1 + length(list.next);
}

console.log(length({ next: { next: null } }));
`,
  },
  {
    name: "@stacksafe: a deep tree",
    language: "js",
    source: `/** @stacksafe */
const height = (node) => 1 + Math.max(0, ...node.kids.map(height));

let tree = { kids: [] };
for (let i = 1; i < 100000; i++) tree = { kids: [tree] };
console.log(height(tree));
`,
  },
  {
    name: "@stacksafe: TypeScript",
    language: "ts",
    source: `type Term = number | { left: Term; right: Term };

/** @stacksafe */
function evaluate(term: Term): number {
  if (typeof term === "number") return term;
  return evaluate(term.left) + evaluate(term.right);
}

let term: Term = 0;
for (let i = 1; i <= 200000; i++) term = { left: term, right: i };
console.log(evaluate(term));
`,
  },
];
