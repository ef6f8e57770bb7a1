// Recursion outside tail position, each written three ways: as it is, on the trampoline of the
// library Effect (`E`), and by hand with a stack of its own. `walk(data)` gives an integer.
// `bottom()` is called at each leaf, where the most memory is in use.

const TREES = `function Node(kids) { this.kids = kids; }
  function bushy(levels) { return new Node(levels ? [0, 1, 2].map(() => bushy(levels - 1)) : []); }
  function ordinary() { return bushy(6); }
  function deep(levels) { let node = new Node([]); while (--levels) node = new Node([node]); return node; }
  function cyclic() { const node = new Node([]); node.kids.push(node); return node; }`;

const LISTS = `function deep(levels) { let list = null; while (levels--) list = { head: levels, tail: list }; return list; }
  function ordinary() { return deep(80); }
  function cyclic() { const list = { head: 0 }; return (list.tail = list); }`;

const SUM_OF_KIDS = `function size(node) {
    if (node.kids.length === 0) bottom();
    let total = E.succeed(1);
    for (const kid of node.kids) total = E.flatMap(total, (sum) => E.map(size(kid), (more) => sum + more));
    return total;
  }
  function walk(node) { return E.runSync(size(node)); }`;

const COUNT_BY_HAND = `function walk(root) {
    let total = 0;
    for (const stack = [root]; stack.length > 0; total++) for (const kid of stack.pop().kids) stack.push(kid);
    return total;
  }`;

const counting = (name, source) => ({ name, data: TREES, source, trampoline: SUM_OF_KIDS, byHand: COUNT_BY_HAND });

export const WALKS = [
  counting(
    "loop walk",
    `/** @stacksafe */
    function walk(node) {
      if (node.kids.length === 0) bottom();
      let total = 1;
      for (let i = 0; i < node.kids.length; i++) total += walk(node.kids[i]);
      return total;
    }`,
  ),
  counting(
    "`reduce` walk",
    `/** @stacksafe */
    function walk(node) {
      if (node.kids.length === 0) bottom();
      return node.kids.reduce((sum, kid) => sum + walk(kid), 1);
    }`,
  ),
  counting(
    "method",
    `/** @stacksafe */
    Node.prototype.size = function () {
      if (this.kids.length === 0) bottom();
      let total = 1;
      for (const kid of this.kids) total += kid.size();
      return total;
    };
    function walk(node) { return node.size(); }`,
  ),
  {
    name: "clone, by `map`",
    data: TREES,
    source: `/** @stacksafe */
      function clone(node) {
        if (node.kids.length === 0) bottom();
        return new Node(node.kids.map(clone));
      }
      function walk(node) { return clone(node).kids.length; }`,
    trampoline: `function clone(node) {
        if (node.kids.length === 0) bottom();
        return E.map(E.forEach(node.kids, clone), (kids) => new Node(kids));
      }
      function walk(node) { return E.runSync(clone(node)).kids.length; }`,
    byHand: `function walk(root) {
        const copy = new Node([]);
        for (const stack = [root, copy]; stack.length > 0; ) {
          const to = stack.pop(), from = stack.pop();
          to.kids = from.kids.map((kid) => { const made = new Node(null); stack.push(kid, made); return made; });
        }
        return copy.kids.length;
      }`,
  },
  {
    name: "list builder",
    data: LISTS,
    source: `/** @stacksafe */
      function double(list) { return list ? { head: list.head * 2, tail: double(list.tail) } : (bottom(), null); }
      function walk(list) { return double(list).tail.head; }`,
    trampoline: `function double(list) {
        if (!list) return bottom(), E.succeed(null);
        return E.map(E.suspend(() => double(list.tail)), (tail) => ({ head: list.head * 2, tail }));
      }
      function walk(list) { return E.runSync(double(list)).tail.head; }`,
    byHand: `function walk(list) {
        const stack = [];
        for (; list; list = list.tail) stack.push(list.head * 2);
        while (stack.length > 0) list = { head: stack.pop(), tail: list };
        return list.tail.head;
      }`,
  },
];

/** `run(depth)` reads a thousand items from that depth. */
export const GENERATOR = `/** @stacksafe */
  function* items(depth) {
    if (depth > 1) yield* items(depth - 1);
    else for (let item = 0; item < 1000; item++) yield item;
  }
  function run(depth) { let total = 0; for (const item of items(depth)) total += item; return total; }`;

/** `run(depth)` reads each node of a binary tree with that many levels. */
export const GENERATOR_OF_A_TREE = `/** @stacksafe */
  function* nodes(depth) {
    if (depth > 1) yield* nodes(depth - 1);
    yield depth;
    if (depth > 1) yield* nodes(depth - 1);
  }
  function run(depth) { let total = 0; for (const node of nodes(depth)) total += node; return total; }`;
