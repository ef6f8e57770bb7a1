// The scripts of Vue and Svelte components, in Vite's build, its development server and other bundlers.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { bundlers } from "./support/bundlers.mjs";
import { ANSWER, BROKEN, BROKEN_REASON, DEEP, DEEP_TS } from "./support/programs.mjs";
import { load, node, project } from "./support/project.mjs";

const frameworks = {
  vue: {
    plugin: async () => (await load("@vitejs/plugin-vue")).default(),
    component: (attributes, script, markup) =>
      `<template><p>{{ ${markup} }}</p></template>\n<script setup${attributes}>\n${script}</script>\n<style>p { top: 0 }</style>`,
    main: `import { createSSRApp } from "vue"; import { renderToString } from "vue/server-renderer";
      import App from "./App.vue"; export const html = renderToString(createSSRApp(App));`,
  },
  svelte: {
    plugin: async () => (await load("@sveltejs/vite-plugin-svelte")).svelte({ configFile: false }),
    component: (attributes, script, markup) =>
      `<p>{${markup}}</p>\n<script${attributes}>\n${script}</script>\n<style>p { top: 0 }</style>`,
    main: `import { render } from "svelte/server";
      import App from "./App.svelte"; export const html = Promise.resolve(render(App).body);`,
  },
};

const printHtml = (folder) => node(folder, "-e", `require("./out/main.cjs").html.then(console.log)`);

const stages = {
  async build(folder, plugin) {
    await bundlers.vite(folder, { entry: "main.js", plugins: [plugin] });
    return printHtml(folder);
  },
  async serve(root, plugin) {
    const server = await (await load("vite")).createServer({
      root,
      logLevel: "silent",
      plugins: [(await load("tailloop/vite")).default(), plugin],
      server: { middlewareMode: true, ws: false, watch: null },
      optimizeDeps: { noDiscovery: true },
    });
    try {
      return await (await server.ssrLoadModule("/main.js")).html;
    } catch (error) {
      throw new Error(`${error.message}\n${error.frame}`);
    } finally {
      await server.close();
    }
  },
};

for (const [name, { plugin, component, main }] of Object.entries(frameworks)) {
  for (const [stage, renderIn] of Object.entries(stages)) {
    const render = async (...parts) =>
      renderIn(project({ "main.js": main, [`App.${name}`]: component(...parts) }), await plugin());

    describe(`${name}, ${stage}`, () => {
      for (const [attributes, script] of [["", DEEP], [' lang="ts"', DEEP_TS]]) {
        test(`<script${attributes}> recurses a million times`, async () => {
          assert.match(await render(attributes, script, "answer"), new RegExp(`>${ANSWER}<`));
        });

        test(`a broken marker in <script${attributes}> has the component's own line`, async () => {
          await assert.rejects(render(attributes, BROKEN, "1"), ({ message }) => {
            const frame = /6 \|.* return n \* factorial/;
            for (const part of [/App\.(vue|svelte):6:14/, BROKEN_REASON, frame]) assert.match(message, part);
            return true;
          });
        });
      }

      test("a function that the template reassigns is still called by name", async () => {
        const script = `let walk = (n) => (n === 0 ? "old" : walk(n - 1)); const first = walk;\n`;
        assert.match(await render("", script, `[walk = () => "new"].length && first(1)`), />new</);
      });
    });
  }
}

const { vue, svelte } = frameworks;

test("markers hold though a preprocessor removes comments", async () => {
  const preprocess = { script: ({ content }) => ({ code: content.replace("/** @tailrec */", "") }) };
  const plugin = (await load("@sveltejs/vite-plugin-svelte")).svelte({ configFile: false, preprocess });
  const folder = project({ "main.js": svelte.main, "App.svelte": svelte.component("", DEEP, "answer") });
  assert.match(await stages.build(folder, plugin), new RegExp(`>${ANSWER}<`));
});

for (const name of ["webpack", "rspack"]) {
  test(`vue-loader in ${name}`, async () => {
    const component = vue.component("", DEEP, "answer").replace(/<style>.*/, "");
    const folder = project({ "main.js": vue.main, "App.vue": component });
    await bundlers[name](folder, {
      entry: "main.js",
      rules: [{ test: /\.vue$/, loader: "vue-loader" }],
      plugins: [new (await load("vue-loader")).VueLoaderPlugin()],
      config: { output: { path: join(folder, "out"), filename: "main.cjs", library: { type: "commonjs2" } } },
    });
    assert.match(printHtml(folder), new RegExp(`>${ANSWER}<`));
  });
}
