// The packed package's browser build, without the playground.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SUM } from "../hosts/support/programs.mjs";
import { installed, load, project } from "../hosts/support/project.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import { serve } from "./support/server.mjs";

const packageSite = await serve(installed("tailloop"));

const root = project({
  "index.html": `<body><script type="module">
    import { init, transform } from "tailloop";
    await init();
    document.body.textContent = transform(${JSON.stringify(SUM)}).code;
  </script>`,
});
await (await load("vite")).build({ root, base: "./", logLevel: "silent" });
const viteSite = await serve(join(root, "dist"));

inEachBrowser((test) => {
  test("a worker has to call init, which takes the module in any form", async (page) => {
    await page.goto(`${packageSite.url}src/browser.js`);
    const script = `const wasm = "${packageSite.url}tailloop.wasm";
      const bytes = await (await fetch(wasm)).arrayBuffer();
      const results = [];
      for (const input of [undefined, wasm, fetch(wasm), bytes, await WebAssembly.compile(bytes), wasm + ".gone"]) {
        const { init, transform } = await import("${packageSite.url}src/browser.js?" + results.length);
        try { transform(""); } catch (error) { results.push(error.message); }
        results.push(await init(input).then(() => transform(${JSON.stringify(SUM)}).changed, (error) => error.message));
      }
      postMessage(results);`;
    const results = await page.evaluate((script) => {
      const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
      return new Promise((resolve, reject) => Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }));
    }, script);
    assert.match(results.pop(), /cannot load .*\.gone: 404/);
    const [early] = results;
    assert.match(early, /^tailloop: await init\(\) before/);
    assert.deepEqual(results, [...Array(5).fill([early, true]).flat(), early]);
  });

  test("a page that Vite builds finds the module", async (page) => {
    await page.goto(viteSite.url);
    await page.waitForFunction(() => document.body.textContent.includes("_again"));
    assert.doesNotMatch(readFileSync(join(root, "dist/index.html"), "utf8"), /_again/);
  });
});
