// The plugins beside the tools that compile and check TypeScript.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { bundlers, tailloop } from "./support/bundlers.mjs";
import * as programs from "./support/programs.mjs";
import { installed, load, node, project, run } from "./support/project.mjs";

const { ANSWER, BROKEN, BROKEN_FRAME, DEEP_TS, OPTED_OUT, PRINT, THROWS } = programs;

const tsconfig = (more) => ({ compilerOptions: { target: "es2022", module: "esnext", sourceMap: true, types: [], ...more } });

for (const order of ["before", "after"]) {
  describe(`${order} @rollup/plugin-typescript`, () => {
    async function build(source, compilerOptions) {
      const folder = project({ "main.ts": source, "tsconfig.json": tsconfig(compilerOptions) });
      const typescript = (await load("@rollup/plugin-typescript")).default({ tsconfig: join(folder, "tsconfig.json"), filterRoot: folder });
      const plugins = [await tailloop("rollup"), typescript];
      await bundlers.rollup(folder, { entry: "main.ts", config: { plugins: order === "before" ? plugins : plugins.reverse() } });
      return run(folder, process.execPath, "--enable-source-maps", "out/main.cjs");
    }

    for (const removeComments of [false, true]) {
      test(`markers and lines hold${removeComments ? ", though it removes comments" : ""}`, async () => {
        const { stdout, stderr } = await build(`/** @tailrec */\n${THROWS.replace("descend(1e6);", "")}${DEEP_TS}${PRINT}${OPTED_OUT}descend(1e6);`, { removeComments });
        assert.equal(stdout, `${ANSWER}\n3\n`);
        assert.match(stderr, /the bottom\n.*main\.ts:4:11/);
      });
    }

    test("a marker on an overload holds", async () => {
      const source = `class Counter {
          /** @tailrec */
          count(n: number): number;
          count(n: any) { return n && this.count(n - 1); }
        }
        console.log(new Counter().count(1e6));`;
      assert.equal((await build(source)).stdout, "0\n");
    });

    test("a broken marker has the source's own line", async () => {
      await assert.rejects(build(`type A = 1; ${BROKEN}`, { removeComments: true }), BROKEN_FRAME);
    });

    test("a marker that it has made impossible fails the build", async () => {
      const source = "/** @tailrec */\nexport async function poll(n: number): Promise<number> { return n && poll(n - 1); }";
      await assert.rejects(build(source, { removeComments: true, target: "es2015" }), /main\.ts:\d+:\d+: .*`poll`/);
    });
  });
}

test("tsdown writes the declaration of a marked function", () => {
  const folder = project({
    "package.json": { name: "library", type: "module" },
    "tsconfig.json": tsconfig({ strict: true, moduleResolution: "bundler" }),
    "tsdown.config.mjs": `import tailloop from "tailloop/rolldown"; export default { dts: true, plugins: [tailloop()] };`,
    "src/index.ts": `${DEEP_TS}${PRINT}/** @tailrec */
      export function down(n: number): number { return n && down(n - 1); }
      export { Counter };`,
  });
  node(folder, installed(".bin/tsdown"));
  assert.equal(node(folder, "dist/index.mjs"), ANSWER);
  assert.match(readFileSync(join(folder, "dist/index.d.mts"), "utf8"), /function down\(n: number\): number/);
});

test("ts-loader reports a wrong argument in a looped call", async () => {
  const folder = project({
    "tsconfig.json": tsconfig({ strict: true }),
    "main.ts": `export function down(n: number): number { return n === 0 ? 0 : down(String(n - 1)); }
      export function count(n: number): number { if (n === 0) return 0; return count(n > 1); }`,
  });
  await assert.rejects(bundlers.webpack(folder, { entry: "main.ts" }), ({ message }) => {
    for (const type of ["string", "boolean"]) assert.match(message, new RegExp(`'${type}' is not assignable to .*'number'`));
    return true;
  });
});
