// `node --test --experimental-test-coverage` reports with the hook what it reports without.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CALLS, LIBRARY, testFile } from "./support/covered.mjs";
import { describeEachNode, REGISTER } from "./support/nodes.mjs";
import { load, printed, project } from "./support/project.mjs";

const { transformSync } = await load("esbuild");
const REPORTER = `export default async function* (events) {
  for await (const { type, data } of events) if (type === "test:coverage") yield JSON.stringify(data.summary.files);
}`;

describeEachNode((node, version) => {
  function assertSameCoverage(files, ...flags) {
    const folder = project({ ...files, "reporter.mjs": REPORTER }, "coverage-");
    const [without, withHook] = [[], REGISTER].map((hook) => {
      const command = [...hook, ...flags, "--test", "--experimental-test-coverage", "--test-reporter=./reporter.mjs", "a.test.mjs"];
      const { path, lines, functions, branches } = JSON.parse(printed(folder, node, ...command)).find(({ path }) => /library\./.test(path));
      const missed = (items) => items.filter(({ count }) => count === 0).map(({ line }) => line).join();
      return { path, lines: missed(lines), functions: missed(functions), total: functions.length, branches: missed(branches) };
    });
    assert.deepEqual(withHook, without);
  }

  for (const [name, calls] of Object.entries(CALLS)) {
    test(`a module, with ${name}`, () => {
      assertSameCoverage({ "library.mjs": LIBRARY, "a.test.mjs": testFile("node:test", "./library.mjs", calls) });
    });
  }

  const part = (path) => ({ "a.test.mjs": testFile("node:test", path, CALLS["some recursion"]) });

  test("CommonJS", () => {
    const exported = "module.exports = { walk, sum, stepped, again, last, drain, Counter, tree, plain };";
    assertSameCoverage({ "library.cjs": LIBRARY.replaceAll("export ", "") + exported, ...part("./library.cjs") });
  });

  const skip = version.startsWith("20.") && "Node 20 itself miscounts lines through a map";
  test("a compiled file that links to its map", { skip }, () => {
    const { code } = transformSync(`type A = 1;\n\n${LIBRARY}`, { loader: "ts", sourcemap: "inline", sourcefile: "library.ts" });
    assertSameCoverage({ "library.mjs": code, ...part("./library.mjs") }, "--enable-source-maps");
  });

  if (printed(".", node, "--print", "process.features.typescript") === "strip") {
    test("TypeScript", () => {
      assertSameCoverage({ "library.mts": LIBRARY.replaceAll("(n, ", "(n: number, "), ...part("./library.mts") });
    });
  }
});
