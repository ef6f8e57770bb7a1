/** @type {Record<string, string>} */
export const examples = {
  "A million calls": `function sum(n, total) {
  if (n === 0) return total;
  return sum(n - 1, total + n);
}

function factorial(n) {
  return n < 2 ? 1 : n * factorial(n - 1);
}

console.log(factorial(10));
console.log(sum(1000000, 0));
`,

  "Defaults and closures": `function countdown(n, thunks = []) {
  if (n === 0) return thunks;
  if (n <= 3) thunks.push(() => n);
  return countdown(n - 1, thunks);
}

console.log(countdown(1000000).map((thunk) => thunk()));
`,

  "A marked method": `class Link {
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

  "Not a tail call": `/** @stacksafe */
const height = (node) => 1 + Math.max(0, ...node.kids.map(height));

let tree = { kids: [] };
for (let i = 1; i < 100000; i++) tree = { kids: [tree] };
console.log(height(tree));
`,

  "A broken promise": `/** @tailrec */
function length(list) {
  if (list === null) return 0;
  return 1 + length(list.next);
}
`,
};
