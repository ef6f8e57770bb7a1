// Astro, with the plugin among Vite's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ANSWER, BROKEN, BROKEN_REASON, DEEP_TS, PRINT } from "../hosts/support/programs.mjs";
import { installed, node, project, run } from "../hosts/support/project.mjs";
import { recipe } from "../hosts/support/recipes.mjs";
import { served } from "./served.mjs";

const ASTRO = installed(".bin/astro");
const site = (page) => project({ ...recipe("Astro"), "package.json": { type: "module" }, "src/pages/index.astro": page });
const PAGE = `---\n${DEEP_TS}---\n<p>{answer}</p>\n<script>\n${DEEP_TS}${PRINT}</script>\n`;

test("a build loops the frontmatter and the scripts", () => {
  const folder = site(PAGE);
  node(folder, ASTRO, "build");
  const html = readFileSync(join(folder, "dist/index.html"), "utf8");
  assert.match(html, new RegExp(`<p>${ANSWER}</p>`));
  assert.equal(node(folder, "--input-type=module", "--eval", /<script type="module">(.*)<\/script>/s.exec(html)[1]), ANSWER);
});

test("the development server loops the frontmatter", async () => {
  const [html] = await served(site(PAGE), [ASTRO, "dev", "--ignore-lock"], ["/"]);
  assert.match(html, new RegExp(`>${ANSWER}</p>`));
});

for (const [part, page] of [["the frontmatter", `---\n${BROKEN}---\n`], ["a script", `<script>\n${BROKEN}</script>\n`]]) {
  test(`a broken marker in ${part} has the page's own line`, () => {
    const { status, output } = run(site(page), process.execPath, ASTRO, "build");
    assert.equal(status, 1);
    for (const expected of [/index\.astro:5:14/, BROKEN_REASON]) assert.match(output, expected);
  });
}
