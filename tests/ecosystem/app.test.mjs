// The app in the tools that need a recent Node, and in Deno.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { APP, APP_ANSWER } from "../hosts/support/app.mjs";
import { installed, node, printed, project } from "../hosts/support/project.mjs";
import { codeUnder, recipe } from "../hosts/support/recipes.mjs";

test("tsup", () => {
  const folder = project({ ...APP, ...recipe("tsup"), "package.json": {} });
  node(folder, installed(".bin/tsup"));
  assert.equal(node(folder, "dist/index.js"), APP_ANSWER);
});

test("SvelteKit, in a module and in a page", () => {
  const folder = project({
    ...recipe("SvelteKit"),
    "package.json": { type: "module" },
    "src/app.html": "%sveltekit.head%%sveltekit.body%",
    "src/lib/index.ts": APP["src/index.ts"],
    "src/routes/+page.ts": `export const prerender = true;`,
    "src/routes/+page.svelte": `<script module lang="ts">import { answer as imported } from "../lib";\n${APP["src/index.ts"]}</script><p>{imported}, {answer}</p>`,
  });
  node(folder, installed(".bin/vite"), "build");
  const html = readFileSync(join(folder, ".svelte-kit/output/prerendered/pages/index.html"), "utf8");
  assert.match(html, new RegExp(`<p>${APP_ANSWER}, ${APP_ANSWER}</p>`));
});

test("Deno runs the command's output, and the API", () => {
  const [[, ...build], [, ...start]] = codeUnder("Deno").trim().split("\n").map((line) => line.split(" "));
  const folder = project({
    ...APP,
    "api.mjs": `import { transform } from "tailloop"; console.log(transform("const f = (n) => n && f(n - 1);").changed);`,
  });
  printed(folder, "npx", "--no", ...build);
  assert.equal(printed(folder, process.env.DENO, ...start), APP_ANSWER);
  assert.equal(printed(folder, process.env.DENO, "run", "--allow-read", "api.mjs"), "true");
});
