// Runs the examples of docs/diagnostics.md.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, tailloop } from "./support/cli.mjs";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const entries = [...read("docs/diagnostics.md").matchAll(/^### (\S+)\n[^]*?\/\/ Before\n([^]*?)\/\/ After\n([^]*?)```/gm)];

function explain(input, mode) {
  const { stdout } = tailloop(["--explain", "--format", "json", "--mode", mode], { input });
  const [{ functions, errors }] = JSON.parse(stdout).files;
  const reasons = functions.flatMap(({ calls }) => calls.flatMap(({ reason }) => reason ?? []));
  return { codes: [...errors, ...reasons].map(({ code }) => code), loops: functions.some(({ looped }) => looped) };
}

for (const [, code, before, after] of entries) {
  test(code, () => {
    const mode = code === "unmarked" ? "annotated" : "all";
    assert.ok(explain(before, mode).codes.includes(code));
    const fixed = explain(after, mode);
    assert.ok(fixed.loops && !fixed.codes.includes(code));
  });
}

test("every code has an entry", () => {
  const codes = read("src/analysis/wording.rs").matchAll(/(?:Wording::new|=> )\(\s*"([a-z-]+)",/g);
  assert.deepEqual(new Set(Array.from(codes, ([, code]) => code)), new Set(entries.map(([, code]) => code)));
});
