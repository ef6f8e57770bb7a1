// A library with each form of loop, and calls that cover it in part or in full.
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const LIBRARY = `export function walk(n, seen = []) {
  if (n === 0) return seen;
  if (n < 0) {
    return walk(-n);
  }
  seen.push(n);
  return walk(n - 1, seen);
}
export const sum = (n, total = 0) => (n === 0 ? total : sum(n - 1, total + n));
export function stepped(n) {
  if (arguments.length > 1) {
    return 0;
  }
  return stepped(n - 1, 0);
}
let turns = 0;
export function again(limit) {
  if (limit === undefined) return turns;
  if (limit < 0) return again();
  turns++;
  return again();
}
export function last(item, ...rest) {
  return rest.length === 0 ? item : last(...rest);
}
export function drain() {
  return turns-- > 0 ? drain() : 0;
}
export class Counter {
  /** @tailrec */
  count(n) {
    if (n === 0) {
      return 0;
    }
    return this.count(n - 1);
  }
}
export const tree = {
  /** @tailrec */
  climb(n) {
    if (n > 0) {
      this.climb(n - 1);
      return;
    }
    turns = 0;
  },
};
export function plain(a) {
  const b = a + 1;
  return b;
}
`;

const IMPORT = (path) => `import { walk, sum, stepped, again, last, drain, Counter, tree, plain } from "${path}";`;

export const CALLS = {
  "no call": "void [walk, sum, stepped, again, last, drain, Counter, tree, plain];",
  "no recursion": "walk(0); sum(0, 0); stepped(0, 0); again(); last(1); drain(); new Counter().count(0); tree.climb(0);",
  "some recursion": "walk(3, []); sum(3, 0); again(1); new Counter().count(3);",
  "every path": "walk(-3); sum(3, 0); stepped(1); again(-1); last(1, 2); again(1); drain(); new Counter().count(3); tree.climb(2); plain(1);",
};

/** A test file for a runner, which makes the calls. */
export const testFile = (runner, path, calls) => `import { test } from "${runner}"; ${IMPORT(path)}
  test("calls", () => { ${calls} });`;

/** Reads the Istanbul report in a folder, and gives what ran on which line of a file under src/. */
export function coverageIn(folder) {
  const report = JSON.parse(readFileSync(join(folder, "coverage/coverage-final.json"), "utf8"));

  return (file) => {
    const { s, f, b, statementMap, fnMap, branchMap } = report[join(folder, "src", file)];
    const list = (counts, lineOf) =>
      Object.entries(counts).map(([key, count]) => `${lineOf(key)}: ${[count].flat().map(Boolean).sort()}`).sort().join("; ");
    return {
      statements: list(s, (key) => statementMap[key].start.line),
      functions: list(f, (key) => fnMap[key].loc.start.line),
      branches: list(b, (key) => branchMap[key].loc.start.line),
    };
  };
}
