// The programs that every host is given.

/** Overflows the stack unless it is looped. */
export const SUM = `function sum(n, total) {
  if (n === 0) return total;
  return sum(n - 1, total + n);
}
`;
export const SUM_TO_A_MILLION = "500000500000";

/** Exports whether its recursion was looped. */
export const PROBE = `${SUM}let looped = true;
try { looped = sum(1e6, 0) > 0; } catch { looped = false; }
export default looped;`;

/** Defines `answer` through a plain function, a closure, defaults, and a method that needs its marker. */
export const DEEP = `${SUM}
function collect(n, thunks = [], ...rest) {
  if (n === 0) return thunks.map((thunk) => thunk()).join("") + rest.length;
  if (n <= 3) thunks.push(() => n);
  return collect(n - 1, thunks, n);
}
class Counter {
  /** @tailrec */
  count(n, steps) {
    return n === 0 ? steps : this.count(n - 1, steps + 1);
  }
}
const answer = [sum(1e6, 0), collect(1e6), new Counter().count(1e6, 0)].join(" ");
`;
export const DEEP_TS = DEEP.replace("sum(n, total)", "sum(n: number, total: number): number")
  .replace("(n, thunks = [], ...rest)", "(n: number, thunks: (() => number)[] = [], ...rest: number[]): string")
  .replace("count(n, steps)", "count(n: number, steps: number): number");
export const ANSWER = `${SUM_TO_A_MILLION} 3211 1000000`;
export const PRINT = "console.log(answer);\n";

/** What compilers disguise: an arrow, and a name that hides another. */
export const DISGUISED_TS = `const go = 1;
export const down = (n: number): number => (n === 0 ? go : down(n - 1));
function outer(): number {
  /** @tailrec */
  const go = (n: number): number => (n === 0 ? 2 : go(n - 1));
  return go(1e6);
}
console.log(down(1e6), outer());
`;

/** Prints how many frames a function that opts out has on the stack: 3, where a loop has 1. */
export const OPTED_OUT = `/** @notailrec */
function frames(n) {
  if (n === 0) return new Error().stack.match(/at frames /g).length;
  return frames(n - 1);
}
console.log(frames(2));
`;

/** The marker is the only comment, and the call that breaks it is at 4:14. */
export const BROKEN = `/** @tailrec */
function factorial(n) {
  if (n < 2) return 1;
  return n * factorial(n - 1);
}
globalThis.result = factorial(5);
`;
export const BROKEN_REASON = /tail position/;
export const BROKEN_FRAME = /4 [|│].* return n \* factorial\(n - 1\);/;

/** Throws from 3:11 after a million calls, through a call on line 7. */
export const THROWS = `function descend(n) {
  if (n === 0) {
    throw new Error("the bottom");
  }
  return descend(n - 1);
}
descend(1e6);
`;
