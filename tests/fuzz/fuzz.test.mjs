import assert from "node:assert/strict";
import { test } from "node:test";
import { BUILDS } from "../support/compilers.mjs";
import { describe, fuzz } from "./fuzz.mjs";
import { fuzzTypes } from "./types.mjs";

// A pass that does nothing, or refuses everything, makes no difference either: hence the counts.

test("generated programs behave the same after the pass", async () => {
  const { counts, faults } = await fuzz({ seed: 0, count: 3000 });
  assert.deepEqual(faults.map(describe), []);
  assert.ok(counts.rewritten > 2100 && counts.rejected + counts.invalid < 150, JSON.stringify(counts));
});

test("and after each tool that gets them right by itself", async () => {
  const { compared, faults } = await fuzz({ seed: 0, count: 150, builds: Object.keys(BUILDS) });
  assert.deepEqual(faults.map(describe), []);
  assert.ok(Object.values(compared).every((count) => count > 75), JSON.stringify(compared));
});

test("marked @stacksafe, they behave the same wherever the twin takes over", async () => {
  const { counts, faults } = await fuzz({ seed: 0, count: 1500, stacksafe: true });
  assert.deepEqual(faults.map(describe), []);
  assert.ok(counts.rewritten > 900, JSON.stringify(counts));
});

// These seeds meet none of the bugs in ../their-bugs.test.mjs.
test("and once a compiler has lowered the twin", async () => {
  const { compared, faults } = await fuzz({ seed: 22, count: 60, stacksafe: true, builds: ["swc es5", "tsc es5", "plugin es5"] });
  assert.deepEqual(faults.map(describe), []);
  assert.ok(Object.values(compared).every((count) => count > 30), JSON.stringify(compared));
});

test("tsc finds errors in the output just where it does in the source", () => {
  const { counts, faults } = fuzzTypes({ seed: 0, count: 1000 });
  assert.deepEqual(faults.map(describe), []);
  assert.ok(counts.right > 500 && counts.wrong > 200, JSON.stringify(counts));
});

test("and so it does under @stacksafe", () => {
  const { counts, faults } = fuzzTypes({ seed: 0, count: 300, stacksafe: true });
  assert.deepEqual(faults.map(describe), []);
  assert.ok(counts.right > 120 && counts.wrong > 50, JSON.stringify(counts));
});
