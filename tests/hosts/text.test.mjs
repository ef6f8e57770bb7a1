// A script that is imported as text keeps its text, however the bundler is told.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { bundlers } from "./support/bundlers.mjs";
import { BROKEN, SUM } from "./support/programs.mjs";
import { load, node, project } from "./support/project.mjs";

const { string } = await load("rollup-plugin-string");
const shared = project({ "quote.cjs": `module.exports = (text) => "export default " + JSON.stringify(text);` });

const loaderCases = (name) => [
  [name, "an asset rule", `"./sum.txt.js?raw"`, { rules: [{ resourceQuery: /raw/, type: "asset/source" }] }],
  [name, "an attribute", `"./sum.txt.js" with { type: "text" }`],
  [name, "raw-loader in a rule", `"./sum.txt.js"`, { rules: [{ test: /\.txt\.js$/, loader: "raw-loader" }] }],
  [name, "raw-loader in the request", `"raw-loader!./sum.txt.js"`],
  [name, "a loader of one's own", `"./sum.txt.js"`, { rules: [{ test: /\.txt\.js$/, loader: join(shared, "quote.cjs") }] }],
];

for (const [name, means, request, settings] of [
  ...["webpack", "rspack"].flatMap(loaderCases),
  ["vite", "a query", `"./sum.txt.js?raw"`],
  ["rollup", "a plugin", `"./sum.txt.js"`, { plugins: [string({ include: /\.txt\.js$/ })] }],
  ["rolldown", "a plugin", `"./sum.txt.js"`, { plugins: [string({ include: /\.txt\.js$/ })] }],
  ["rolldown", "a module type", `"./sum.txt.js"`, { config: { moduleTypes: { ".txt.js": "text" } } }],
  ["esbuild", "a loader", `"./sum.txt.js"`, { loader: { ".js": "text" } }],
  ["esbuild", "the loader of a long extension", `"./sum.txt.js"`, { loader: { ".js": "jsx", ".txt.js": "text" } }],
  ["esbuild", "an attribute", `"./sum.txt.js" with { type: "text" }`],
]) {
  test(`${name}, by ${means}`, async () => {
    const folder = project({ "main.mjs": `import text from ${request}\nconsole.log(text);`, "sum.txt.js": SUM });
    await bundlers[name](folder, { entry: "main.mjs", ...settings });
    assert.equal(node(folder, "out/main.cjs"), SUM.trim());
  });
}

for (const name of ["webpack", "rspack"]) {
  test(`${name}'s file-loader copies a script, even with a broken marker`, async () => {
    const folder = project({
      "main.js": `import url from "file-loader!./sum.js"; console.log(require("fs").readFileSync("out/" + url, "utf8"));`,
      "sum.js": SUM + BROKEN,
    });
    await bundlers[name](folder, { entry: "main.js" });
    assert.equal(node(folder, "out/main.cjs"), (SUM + BROKEN).trim());
  });
}

test("vite keeps the text of a component, even with a broken marker", async () => {
  const component = `<script>${BROKEN}</script>`;
  const folder = project({ "main.js": `import text from "./App.vue?raw"; console.log(text);`, "App.vue": component });
  await bundlers.vite(folder, { entry: "main.js" });
  assert.equal(node(folder, "out/main.cjs"), component);
});
