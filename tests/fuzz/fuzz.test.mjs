import assert from "node:assert/strict";
import { test } from "node:test";
import { fuzz } from "./fuzz.mjs";

test("generated programs behave the same after the pass", async () => {
  const count = 3000;
  const { rewritten } = await fuzz({ seed: 0, count });
  assert.ok(rewritten > count / 2);
});
