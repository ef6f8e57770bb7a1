// Jest's three transformers, as docs/bundlers.md sets them up.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { APP, appTest } from "./support/app.mjs";
import { CALLS, coverageIn, LIBRARY, testFile } from "./support/covered.mjs";
import { BROKEN, BROKEN_REASON, THROWS } from "./support/programs.mjs";
import { installed, project, run, write } from "./support/project.mjs";
import { recipe } from "./support/recipes.mjs";

const jest = (folder, ...args) =>
  run(folder, process.execPath, installed("jest/bin/jest.js"), "--runInBand", "--cacheDirectory", join(folder, "cache"), ...args);

function passes(folder, ...args) {
  const { status, output } = jest(folder, ...args);
  assert.equal(status, 0, output);
}

/** Its mock has to be hoisted, in a file that is looped. */
const MOCKED = {
  "src/mocked.test.ts": `declare const test: any, expect: any, jest: any;
    import { answer } from "./index";
    jest.mock("./index", () => ({ answer: "mocked" }));
    /** @tailrec */
    const wait = async (n: number): Promise<string> => (n === 0 ? answer : wait(n - 1));
    test("mock", async () => expect(await wait(1e5)).toBe("mocked"));`,
};

const testOf = (name, source) => ({
  [`src/${name}.ts`]: `${source.replace("(n) {", "(n: number): number {").replace("globalThis.result =", "void")}export {};`,
  [`src/${name}.test.ts`]: `declare const test: any, require: any; test("it", () => void require("./${name}")); export {};`,
});

for (const [transformer, heading, name] of [
  ["babel-jest", "Babel", "tailloop"],
  ["@swc/jest", "@swc/jest", "swc-plugin-tailloop"],
  ["ts-jest", "ts-jest", "tailloop"],
]) {
  describe(transformer, () => {
    const base = { "package.json": {}, "tsconfig.json": APP["tsconfig.json"], ...recipe(heading) };

    test("the app passes, a throw has its line, and a broken marker fails", () => {
      const folder = project({ ...base, ...APP, ...appTest(), ...MOCKED, ...testOf("throws", THROWS), ...testOf("broken", BROKEN) });
      const { stdout, output } = jest(folder, "--json", "--silent");
      const result = (file) => JSON.parse(stdout).testResults.find(({ name }) => name.endsWith(`${file}.test.ts`));
      for (const file of ["index", "mocked"]) assert.equal(result(file).status, "passed", output);
      assert.match(result("throws").message, /at descend .*throws\.ts:3:11\)\n +at .*throws\.ts:7:\d/);
      for (const part of [/broken\.ts:4:\d/, BROKEN_REASON]) assert.match(result("broken").message, part);
    });

    test("the cache serves until the version or an option changes", () => {
      const folder = project({ ...base, ...testOf("deep", THROWS.replace("throw new Error", "return Number")) });
      const own = join(folder, "node_modules", name);
      cpSync(installed(name), own, { recursive: true });
      const entries = () => readdirSync(join(folder, "cache"), { recursive: true }).filter((file) => /deep_\w+$/.test(file)).length;

      passes(folder);
      passes(folder);
      assert.equal(entries(), 1);

      write(own, { "package.json": { ...JSON.parse(readFileSync(join(own, "package.json"))), version: "99.0.0" } });
      passes(folder);
      assert.equal(entries(), 2);

      const [[file, text]] = Object.entries(recipe(heading));
      write(folder, { [file]: text.replace(/"module:tailloop\/babel"|\["swc-plugin-tailloop", \{\}\]/, (it) => `[${/".*"/.exec(it)}, { mode: "annotated" }]`) });
      assert.match(jest(folder).output, /Maximum call stack/);
    });
  });
}

describe("babel-jest's coverage", () => {
  // A looped function's defaults are not counted.
  const library = LIBRARY.replace("seen = []", "seen").replace("seen.push", "seen?.push").replace("total = 0", "total");
  const STACKSAFE = `/** @stacksafe */
    export function size(list) {
      if (list === undefined) throw new TypeError();
      if (list.length === 0) {
        return 0;
      }
      return list.map((item) => (Array.isArray(item) ? size(item) : 1)).length;
    }
    /** @stacksafe */
    export const depth = (n) =>
      n === 0 ? 0 : 1 + depth(n - 1);
    export function seek(n) {
      switch (n) {
        case 0: return 0;
        case 1: return seek(0);
      }
      return (n > 9) ? seek(9) : seek(n - 1);
    }`;
  const cases = [
    ...Object.entries(CALLS).map(([name, calls]) => [name, library, (path) => testFile("@jest/globals", path, calls)]),
    ...Object.entries({ shallow: "size([[1]]); depth(2); seek(12)", "past the twin's start": "depth(1000); seek(0)" }).map(([name, calls]) => [
      name,
      STACKSAFE,
      (path) => `import { size, depth, seek } from "${path}"; test("calls", () => { ${calls}; });`,
    ]),
  ];

  const [without, withPlugin] = ["", '"module:tailloop/babel"'].map((plugin) => {
    const folder = project({
      "package.json": {},
      "babel.config.cjs": recipe("Babel")["babel.config.cjs"].replace('"module:tailloop/babel"', plugin),
      ...Object.fromEntries(cases.flatMap(([, source, testFor], index) => [[`src/${index}.ts`, source], [`${index}.test.js`, testFor(`./src/${index}`)]])),
      ...(plugin && { ...APP, ...appTest() }),
    });
    passes(folder, "--coverage", "--coverageReporters", "json");
    return coverageIn(folder);
  });

  cases.forEach(([name], index) => test(name, () => assert.deepEqual(withPlugin(`${index}.ts`), without(`${index}.ts`))));
  test("the app is covered in full", () => assert.doesNotMatch(JSON.stringify(withPlugin("index.ts")), /false/));
});
