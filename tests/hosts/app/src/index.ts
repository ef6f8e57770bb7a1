// Each function overflows the stack unless its marker is honoured.

interface Tree {
  kids: Tree[];
}

/** @tailrec */
export const sum = (n: number, total = 0): number => (n === 0 ? total : sum(n - 1, total + n));

/** @stacksafe */
export const height = (tree: Tree): number => 1 + Math.max(0, ...tree.kids.map(height));

export class Counter {
  /** @tailrec */
  count(n: number, steps: number): number {
    return n === 0 ? steps : this.count(n - 1, steps + 1);
  }
}

let tall: Tree = { kids: [] };
for (let level = 1; level < 200_000; level++) tall = { kids: [tall] };

export const answer = [sum(1e6), height(tall), new Counter().count(1e6, 0)].join(" ");
console.log(answer);
