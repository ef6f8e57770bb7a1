// The examples of the manual do what it says. diagnostics.test.mjs has those of that page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { project } from "./cli/project.mjs";
import { explainAll } from "./support/advice.mjs";
import { ROOT, tailloop } from "./support/cli.mjs";

function blocks(page, language) {
  const text = readFileSync(join(ROOT, page), "utf8");
  return Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm")), ([, code]) => code);
}

for (const page of ["README.md", "docs/guide.md"]) {
  test(`${page}: each source gives the output that is shown`, () => {
    const pairs = blocks(page, "js").flatMap((code) => [/^\/\/ Source\n([^]*)\n\/\/ Output\n([^]*)/.exec(code)].filter(Boolean));
    assert.ok(pairs.length > 0);
    for (const [, input, output] of pairs) assert.equal(tailloop([], { input }).stdout, output);
  });

  test(`${page}: each marker is accepted, and bounds the stack`, () => {
    const marked = blocks(page, "js").filter((code) => /@tailrec|@stacksafe/.test(code));
    assert.ok(marked.length > 0);
    for (const { functions, errors } of explainAll(marked.map((source, index) => ({ name: `${index}.js`, source })))) {
      assert.deepEqual(errors, []);
      assert.ok(functions.length > 0 && functions.every(({ bounded }) => bounded));
    }
  });
}

test("the guide's reasons for a step each give one", () => {
  const guide = readFileSync(join(ROOT, "docs/guide.md"), "utf8");
  const [, ...statements] = guide.split("| A function is stepped if it")[1].split("\n\n")[0].split("\n").slice(2).map((row) => /\| `([^`]+)` \|/.exec(row)[1]);
  const around = (code) => (code.startsWith("function f(") ? code.replace(/}$/, "return a && f(); }") : `function f(n) { ${code}; return n && f(n - 1); }`);
  const reports = explainAll(statements.map((code, index) => ({ name: `${index}.js`, source: `let edition;\n${around(code)}` })));
  assert.deepEqual(reports.map(({ functions }) => functions[0].form), statements.map(() => "stepped"));
});

test("docs/cli.md: --explain prints what is shown", (t) => {
  const [source] = blocks("docs/cli.md", "js");
  const [command, ...printed] = blocks("docs/cli.md", "console")[0].split("\n");
  assert.equal(project(t, { "src/math.js": source }).build(command.replace("$ tailloop ", "")).stdout, printed.join("\n"));
});
