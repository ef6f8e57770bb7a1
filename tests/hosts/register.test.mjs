// `node --import tailloop/register`, whose hooks differ from one Node to the next.
import assert from "node:assert/strict";
import { test } from "node:test";
import { describeEachNode, REGISTER } from "./support/nodes.mjs";
import * as programs from "./support/programs.mjs";
import { load, printed, project, run } from "./support/project.mjs";

const { ANSWER, BROKEN, BROKEN_FRAME, BROKEN_REASON, DEEP, DEEP_TS, PRINT, THROWS } = programs;

describeEachNode((node, version) => {
  const output = (files, entry) => printed(project(files), node, ...REGISTER, entry);
  const failure = (files, entry) => {
    const { status, stderr } = run(project(files), node, ...REGISTER, entry);
    assert.equal(status, 1);
    return stderr;
  };

  test("overflows without the hook", () => {
    assert.match(run(project({ "main.js": DEEP }), node, "main.js").stderr, /RangeError/);
  });

  for (const entry of ["main.mjs", "main.cjs", "main.js", "main"]) {
    test(`${entry} recurses a million times`, () => {
      assert.equal(output({ [entry]: `#!/usr/bin/env node\n${DEEP}${PRINT}` }, entry), ANSWER);
    });
  }

  for (const entry of ["main.mjs", "main.cjs"]) {
    test(`a stack trace in ${entry} has the original places`, () => {
      const stderr = failure({ [entry]: THROWS }, entry);
      assert.match(stderr, /the bottom\n +at descend .*é-\w+\/main\.[cm]js:3:11\)\n.*main\.[cm]js:7:1\b/);
    });

    test(`a broken marker in ${entry} stops the program`, () => {
      const stderr = failure({ [entry]: BROKEN }, entry);
      for (const part of [/main\.[cm]js:4:14/, BROKEN_REASON, BROKEN_FRAME]) assert.match(stderr, part);
    });
  }

  test("modules of each kind load the others", () => {
    const files = {
      "main.mjs": `import { a } from "./a.cjs"; import { b } from "./b.mjs?v=2"; console.log(a); console.log(b);`,
      "a.cjs": `exports.a = [require("./c.js"), require("./d.mjs").d, require("./e.json"), typeof require.cache].join("\\n");`,
      "b.mjs": `\uFEFF${DEEP}export const b = answer;`,
      "c.js": `${DEEP}module.exports = answer; return;`,
      "d.mjs": `${DEEP}export const d = answer;`,
      "e.json": `"json"`,
    };
    assert.deepEqual(output(files, "main.mjs").split("\n"), [ANSWER, ANSWER, "json", "object", ANSWER]);
  });

  const skip = /^(?:20|22\.1[234])\./.test(version) && "no hook sees them";
  test("the imports of a required ES module are looped", { skip }, () => {
    const files = { "main.cjs": `require("./a.mjs")`, "a.mjs": `import "./b.mjs";`, "b.mjs": DEEP + PRINT };
    assert.equal(output(files, "main.cjs"), ANSWER);
  });

  test("require keeps all its parts", () => {
    const parts = "console.log(typeof require.cache, typeof require.extensions, typeof require.resolve.paths);";
    const files = {
      "main.cjs": `${parts} import("./plain.cjs").then(() => import("./looped.cjs"));`,
      "plain.cjs": parts,
      "looped.cjs": DEEP + parts,
    };
    assert.deepEqual(output(files, "main.cjs").split("\n"), Array(3).fill("object object function"));
  });

  test("--require works too", () => {
    const folder = project({ "main.cjs": DEEP + PRINT });
    assert.equal(printed(folder, node, "--require", "tailloop/register", "main.cjs"), ANSWER);
  });

  test("node_modules is left alone", () => {
    assert.match(failure({ "main.cjs": `require("deep")`, "node_modules/deep/index.js": DEEP }, "main.cjs"), /RangeError/);
  });

  test("a syntax error is Node's own", () => {
    assert.match(failure({ "main.cjs": "let let = ;" }, "main.cjs"), /main\.cjs:1\n[^]*SyntaxError/);
  });

  test("a stack trace follows the map that a compiled file links to", async () => {
    const settings = { loader: "ts", sourcemap: true, sourcefile: "../../src/main.ts" };
    const { code, map } = await (await load("esbuild")).transform(`type A = 1;\n\n${THROWS}`, settings);
    const compiled = { "out/main.js": `${code}//# sourceMappingURL=maps/main.map\n` };
    assert.match(failure({ ...compiled, "out/maps/main.map": map }, "out/main.js"), /é-\w+\/src\/main\.ts:5:11/);
    assert.match(failure(compiled, "out/main.js"), /out\/main\.js:3:11/);
  });

  if (printed(".", node, "--print", "process.features.typescript") === "strip") {
    test("TypeScript runs, and its stack traces hold", () => {
      assert.equal(output({ "main.ts": DEEP_TS + PRINT }, "main.ts"), ANSWER);
      assert.equal(output({ "main.cjs": `require("./deep.ts")`, "deep.ts": DEEP_TS + PRINT }, "main.cjs"), ANSWER);
      assert.match(failure({ "main.mts": THROWS.replace("(n) {", "(n: number) {") }, "main.mts"), /main\.mts:3:11/);
    });
  }
});
