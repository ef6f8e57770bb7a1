// tailloop/eslint in ESLint and oxlint.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { loadFixtures } from "../support/fixtures.mjs";
import { APP } from "./support/app.mjs";
import { BROKEN, BROKEN_REASON, SUM } from "./support/programs.mjs";
import { installed, load, project, run } from "./support/project.mjs";
import { recipe } from "./support/recipes.mjs";

const { Linter } = await load("eslint");
const { default: parser } = await load("@typescript-eslint/parser");
const { default: tailloop } = await load("tailloop/eslint");
const { transform } = await load("tailloop");

const UNBOUNDED = "tailloop/no-unbounded-recursion";
const FACTORIAL = BROKEN.replace(/.*\n/, "");

function lint(source, { filename = "main.js", rules = {} } = {}) {
  const typescript = { files: ["**/*.ts", "**/*.tsx"], languageOptions: { parser } };
  const messages = new Linter().verify(source, [tailloop.configs.recommended, typescript, { rules }], filename);
  assert.deepEqual(messages.filter(({ fatal }) => fatal), []);
  return messages;
}
const unbounded = (source, filename, ...options) => lint(source, { filename, rules: { [UNBOUNDED]: ["warn", ...options] } });
const applied = (source, { fix: { range: [start, end], text } }) => source.slice(0, start) + text + source.slice(end);

describe("recommended", () => {
  test("underlines the call that breaks a marker, in text that is not saved", () => {
    for (const [source, filename] of [[BROKEN, "main.js"], [`\uFEFF${BROKEN.replace("(n)", "(n: number)").replaceAll("\n", "\r\n")}`, "main.ts"]]) {
      const [{ ruleId, severity, message, line, column, endColumn }, ...others] = lint(source, { filename });
      assert.deepEqual([ruleId, severity, line, column, endColumn, others], ["tailloop/no-broken-marker", 2, 4, 14, 30, []]);
      assert.match(message, BROKEN_REASON);
    }
  });

  test("accepts the app, and recursion without a marker", () => {
    assert.deepEqual(unbounded(APP["src/index.ts"], "main.ts"), []);
    assert.deepEqual(lint(FACTORIAL), []);
  });

  test("reports a marker that marks nothing", () => {
    assert.deepEqual(lint("\n// @stacksafe\nlet a = 1;").map(({ line }) => line), [2]);
  });

  test("reports a marker in a file that tailloop cannot parse", () => {
    const config = [tailloop.configs.recommended, { languageOptions: { parser } }];
    const typed = SUM.replace("(n,", "(n: number,");
    assert.deepEqual(new Linter().verify(typed, config, "main.js"), []);
    assert.match(new Linter().verify(`/** @tailrec */ ${typed}`, config, "main.js")[0].message, /cannot read it/);
  });
});

describe(UNBOUNDED, () => {
  const suggested = (source, filename, ...options) => applied(source, unbounded(source, filename, ...options)[0].suggestions[0]);

  test("takes the build's mode", () => {
    assert.deepEqual(unbounded(SUM), []);
    assert.equal(suggested(SUM, "main.js", { mode: "annotated" }), `/** @tailrec */\n${SUM}`);
  });

  const BODY = "(n) => 1 + f(n)";
  for (const [place, before, after] of [
    ["above an export", `export const f = ${BODY};`, `/** @stacksafe */\nexport const f = ${BODY};`],
    ["above a method", "class A {\n\tstatic m(n) { return this.m(n); }\n}", "class A {\n\t/** @tailrec */\n\tstatic m(n) { return this.m(n); }\n}"],
    ["in short documentation", `/** Counts. */\nconst f = ${BODY};`, `/**\n * Counts.\n * @stacksafe\n */\nconst f = ${BODY};`],
    ["in long documentation", `/**\r\n * Counts.\r\n */\r\nconst f = ${BODY};`, `/**\r\n * Counts.\r\n * @stacksafe\r\n */\r\nconst f = ${BODY};`],
    ["within a line", `const a = 1, f = ${BODY};`, `const a = 1, /** @stacksafe */ f = ${BODY};`],
    ["on the line that a comment speaks of", `// @ts-ignore\nconst f = ${BODY};`, `// @ts-ignore\n/** @stacksafe */ const f = ${BODY};`],
  ]) {
    test(`suggests a marker ${place}`, () => assert.equal(suggested(before), after));
  }

  test("reports what no marker helps, without a suggestion", () => {
    const source = "const even = (n) => !n || odd(n - 1), odd = (n) => even(n - 1);\nasync function f(n) { return 1 + await f(n); }";
    const messages = unbounded(source);
    assert.deepEqual(messages.map(({ line, suggestions }) => [line, suggestions]), [[1, undefined], [2, undefined]]);
    assert.match(messages[0].message, /`even`, `odd` call one another/);
  });

  test("each suggestion for a fixture marks one function, and builds", () => {
    let count = 0;
    for (const { name: filename, source: marked } of loadFixtures().filter(({ expect }) => expect !== "error")) {
      const source = marked.replace(/^\uFEFF/, "").replaceAll(/@(?:tailrec|stacksafe)/gi, "");
      const languageOptions = /\.tsx?$/.test(filename) ? { parser } : { sourceType: "commonjs" };
      const config = [tailloop.configs.recommended, { files: ["**/*.*"], languageOptions, rules: { [UNBOUNDED]: 1 } }];
      for (const suggestion of new Linter().verify(source, config, filename).flatMap((it) => it.suggestions ?? [])) {
        const { functions } = transform(applied(source, suggestion), { filename });
        const marks = functions.filter(({ marked }) => marked).map(({ name, marker }) => `Mark \`${name}\` ${marker}`);
        assert.deepEqual(marks, [suggestion.desc], filename);
        count++;
      }
    }
    assert.ok(count > 100, `only ${count}`);
  });
});

for (const [heading, ...command] of [["ESLint", installed("eslint/bin/eslint.js")], ["oxlint", installed("oxlint/bin/oxlint"), "--format", "unix"]]) {
  test(`the recipe for ${heading}`, () => {
    const { status, output } = run(project({ ...recipe(heading), "broken.js": BROKEN }), process.execPath, ...command);
    assert.equal(status, 1, output);
    assert.match(output, /broken\.js\W+4:14\b.*tail position/);
  });
}

test("oxlint applies a suggestion, and then accepts the file and the app", () => {
  const rules = { "tailloop/no-broken-marker": "error", [UNBOUNDED]: "error" };
  const folder = project({ ...APP, ".oxlintrc.json": { jsPlugins: ["tailloop/eslint"], rules }, "main.js": `export ${FACTORIAL}` });
  const oxlint = (...args) => run(folder, process.execPath, installed("oxlint/bin/oxlint"), ...args);
  assert.match(oxlint().output, /@stacksafe would help/);
  oxlint("--fix-suggestions");
  assert.equal(readFileSync(join(folder, "main.js"), "utf8"), `/** @stacksafe */\nexport ${FACTORIAL}`);
  assert.equal(oxlint().status, 0);
});
