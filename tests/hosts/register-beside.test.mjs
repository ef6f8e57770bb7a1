// The hook beside the other tools that load a program's modules.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { describeEachNode, REGISTER } from "./support/nodes.mjs";
import { tarballs } from "./support/paths.mjs";
import * as programs from "./support/programs.mjs";
import { installed, node as thisNode, printed, project, run } from "./support/project.mjs";

const { ANSWER, BROKEN, BROKEN_FRAME, DEEP, DEEP_TS, DISGUISED_TS, OPTED_OUT, PRINT, THROWS } = programs;

const YARN = installed("@yarnpkg/cli-dist/bin/yarn.js");
const BOTH_KINDS = {
  "main.cjs": `${DEEP}${PRINT}require("./required.cjs"); import("./imported.mjs");`,
  "required.cjs": `${DEEP}${PRINT}`,
  "imported.mjs": `import "./imported.cjs"; ${DEEP}${PRINT}`,
  "imported.cjs": `${DEEP}${PRINT}`,
};
const FOUR_ANSWERS = Array(4).fill(ANSWER).join("\n");

const inBothOrders = (other) => ({ before: [...REGISTER, ...other], after: [...other, ...REGISTER] });

const plugAndPlay = project({
  ...BOTH_KINDS,
  "package.json": {
    dependencies: { tailloop: `file:${tarballs().tailloop}` },
    resolutions: Object.fromEntries(Object.entries(tarballs()).map(([name, path]) => [name, `file:${path}`])),
  },
  "yarn.lock": "",
  ".yarnrc.yml": {
    npmRegistryServer: printed(".", "npm", "config", "get", "registry"),
    enableTelemetry: false,
    enableImmutableInstalls: false,
    globalFolder: ".yarn/global",
  },
});
thisNode(plugAndPlay, YARN, "install");

describeEachNode((node) => {
  for (const [order, flags] of Object.entries(inBothOrders(["--import", "./other.mjs"]))) {
    test(`${order} an asynchronous hook`, () => {
      const folder = project({
        ...BOTH_KINDS,
        "other.mjs": `import { register } from "node:module"; register("./hooks.mjs", import.meta.url);`,
        "hooks.mjs": "export const load = (url, context, next) => next(url, context);",
      });
      assert.equal(printed(folder, node, ...flags, "main.cjs"), FOUR_ANSWERS);
    });
  }

  test("under Yarn's Plug'n'Play", () => {
    assert.equal(printed(plugAndPlay, node, YARN, "node", ...REGISTER, "main.cjs"), FOUR_ANSWERS);
  });

  test("after a compiler that wraps require and drops comments", () => {
    const folder = project({
      "compiler.cjs": `require.extensions[".ts"] = require.extensions[".tsx"] = (module, path) => {
          const compile = module._compile;
          const compilerOptions = { target: "es2022", removeComments: true, inlineSourceMap: true };
          module._compile = (code) =>
            compile.call(module, require("typescript").transpileModule(code, { compilerOptions, fileName: path }).outputText, path);
          module._compile(require("node:fs").readFileSync(path, "utf8"));
        };`,
      "main.cjs": `require("./deep.ts")`,
      "deep.ts": DEEP_TS + PRINT + OPTED_OUT + THROWS,
    });
    const { stdout, stderr } = run(folder, node, "--require", "./compiler.cjs", ...REGISTER, "main.cjs");
    assert.equal(stdout, `${ANSWER}\n3\n`, stderr);
    assert.match(stderr, /the bottom\n.*deep\.ts:27:11/);
  });

  const commands = {
    ...inBothOrders(["--import", "tsx"]),
    "as a flag of": [installed("tsx/dist/cli.mjs"), ...REGISTER],
    // Up to 4.20, tsx has its hooks on a thread of their own in every Node.
    "after an older": ["--import", "tsx-threaded", ...REGISTER],
  };
  for (const [order, command] of Object.entries(commands)) {
    describe(`${order} tsx`, () => {
      const program = `${DEEP_TS}${PRINT}${DISGUISED_TS}${OPTED_OUT}`;
      const expected = `${ANSWER}\n1 2\n3`;

      for (const entry of ["main.mts", "main.ts"]) {
        test(`${entry} is looped as it is marked, and keeps its lines`, () => {
          const source = `${program}${THROWS}`;
          const { stdout, stderr } = run(project({ [entry]: source }), node, ...command, entry);
          assert.equal(stdout.trim(), expected, stderr);
          assert.match(stderr, /the bottom\n +at descend .*main\.m?ts:35:11/);
        });

        test(`a broken marker in ${entry} stops the program`, () => {
          const { status, stderr } = run(project({ [entry]: BROKEN }), node, ...command, entry);
          assert.equal(status, 1);
          for (const part of [/main\.m?ts:4:14/, BROKEN_FRAME]) assert.match(stderr, part);
        });
      }

      test("imported CommonJS is looped, and reads itself as it is on the disk", () => {
        const itself = (name) => `console.log(require("node:fs").readFileSync("${name}", "utf8").includes("_" + "function"));`;
        const folder = project({
          "main.mts": `import * as a from "./a.cts"; import * as b from "./b.ts"; void [a, b];`,
          "a.cts": program + itself("a.cts"),
          "b.ts": program + itself("b.ts"),
        });
        assert.equal(printed(folder, node, ...command, "main.mts"), `${expected}\nfalse\n${expected}\nfalse`);
      });
    });
  }
});
