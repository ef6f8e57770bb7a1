// What @stacksafe promises at depths that the fixtures do not reach.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { tailloop } from "./support/cli.mjs";

function run(input) {
  const { stdout, stderr } = spawnSync(process.execPath, { input: tailloop([], { input }).stdout, encoding: "utf8" });
  return stdout + stderr;
}

const WALKS = {
  "a call": ["function walk(node) { levels++; return 1 + walk(node.kids[0]); }", "walk(cycle)"],
  "a callback": ["function walk(node) { levels++; node.kids.forEach((kid) => { levels += 0 * walk(kid); }); }", "walk(cycle)"],
  "a generator": ["function* walk(node) { levels++; yield* walk(node.kids[0]); yield node; }", "[...walk(cycle)]"],
};

for (const [name, [walk, start]] of Object.entries(WALKS)) {
  test(`endless recursion through ${name} ends in a RangeError, past two million levels`, () => {
    const printed = run(`const cycle = { kids: [] }; cycle.kids.push(cycle); let levels = 0;
      /** @stacksafe */ ${walk}
      try { ${start}; } catch (error) { console.log(error instanceof RangeError, levels > 2e6); }`);
    assert.equal(printed, "true true\n");
  });
}

test("a function whose calls are all jumps gets the output of @tailrec", () => {
  const marked = (marker) => `class Link { /** ${marker} */ last() { return this.next ? this.next.last() : this; } }`;
  const [stacksafe, tailrec] = ["@stacksafe", "@tailrec"].map((marker) => tailloop([], { input: `export ${marked(marker)}` }).stdout);
  assert.match(tailrec, /while/);
  assert.equal(stacksafe, tailrec);
});

test("--explain reports the form and the marker", () => {
  const input = "/** @stacksafe */ const fact = (n) => (n ? n * fact(n - 1) : 1);";
  assert.match(tailloop(["--explain"], { input }).stdout, /fact: stacksafe \(1 self call\)/);
  const [{ form, marker }] = JSON.parse(tailloop(["--explain", "--format", "json"], { input }).stdout).files[0].functions;
  assert.deepEqual({ form, marker }, { form: "stacksafe", marker: "@stacksafe" });
});
