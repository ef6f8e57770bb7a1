// The browser build and the playground, in Chromium. SCREENSHOT=docs/playground.png saves a picture.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT } from "../support/cli.mjs";
import { BROKEN, BROKEN_FRAME, SUM, SUM_TO_A_MILLION } from "./support/programs.mjs";
import { installed, load, project } from "./support/project.mjs";

const { chromium } = await load("playwright-core");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-gpu", "--disable-quic"],
});
const server = spawn(process.execPath, [join(ROOT, "playground/serve.js"), installed("tailloop")], {
  env: { ...process.env, PORT: "0" },
  stdio: ["ignore", "pipe", "inherit"],
});
after(() => (server.kill(), browser.close()));
const [site] = /http\S+/.exec(await once(server.stdout, "data"));

async function open() {
  const page = await browser.newPage({ viewport: { width: 1200, height: 680 } });
  await page.goto(site);
  await shows(page, "#output", /_again/);
  return page;
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

test("running both shows the overflow and the answer", async () => {
  const page = await open();
  await shows(page, "#reasons", /sum, line 3: looped.*factorial, line 7: still a call: .*tail position/);
  await page.click("#run");
  await shows(page, "#source-run", /RangeError/);
  await shows(page, "#output-run", SUM_TO_A_MILLION);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
});

test("each example does what its name says", async () => {
  const page = await open();
  for (const [name, answer] of [["Defaults and closures", "[3,2,1]"], ["A marked method", "the end"]]) {
    await page.selectOption("#example", name);
    await page.click("#run");
    await shows(page, "#source-run", /RangeError/);
    await shows(page, "#output-run", answer);
  }
  await page.selectOption("#example", "A broken promise");
  await shows(page, "#reasons", /line 4: .*tail position/);
});

test("the output follows the typing, and text stays text", async () => {
  const page = await open();
  await page.fill("#source", BROKEN);
  assert.match(await page.textContent("#output"), BROKEN_FRAME);
  assert.equal(await page.isDisabled("#run"), true);

  const source = `export const markup = "<img id=made>"; console.log(markup);`;
  await page.fill("#source", source);
  assert.equal(await page.textContent("#output"), source);
  await page.click("#run");
  await shows(page, "#output-run", "<img id=made>");
  assert.equal(await page.locator("#made").count(), 0);

  await page.fill("#source", SUM.replace("(n,", "(n: number,"));
  await page.selectOption("#filename", "TypeScript");
  assert.match(await page.textContent("#output"), /n: number[^]*while/);
});

test("an endless loop is stopped", async () => {
  const page = await open();
  await page.fill("#source", "function spin(n) { console.log(n); return n < 0 ? 0 : spin(n + 1); } spin(0);");
  await page.click("#run");
  await shows(page, "#output-run", /…\sStopped after 3 seconds/);
});

test("a worker has to call init, which takes the module in any form", async () => {
  const page = await open();
  const script = `const wasm = "${site}tailloop/tailloop.wasm";
    const bytes = await (await fetch(wasm)).arrayBuffer();
    const results = [];
    for (const input of [undefined, wasm, fetch(wasm), bytes, await WebAssembly.compile(bytes), wasm + ".gone"]) {
      const { init, transform } = await import("${site}tailloop/src/browser.js?" + results.length);
      try { transform(""); } catch (error) { results.push(error.message); }
      results.push(await init(input).then(() => transform(${JSON.stringify(SUM)}).changed, (error) => error.message));
    }
    postMessage(results);`;
  const results = await page.evaluate((script) => {
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
    return new Promise((resolve, reject) => Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }));
  }, script);
  assert.match(results.pop(), /cannot load .*\.gone: 404/);
  const early = "tailloop: await init() before the first transform()";
  assert.deepEqual(results, [...Array(5).fill([early, true]).flat(), early]);
});

test("a page that Vite builds finds the module", async () => {
  const root = project({
    "index.html": `<body><script type="module">
      import { init, transform } from "tailloop";
      await init();
      document.body.textContent = transform(${JSON.stringify(SUM)}).code;
    </script>`,
  });
  await (await load("vite")).build({ root, logLevel: "silent" });
  const page = await browser.newPage();
  await page.route(`${site}**`, (route) => route.fulfill({ path: join(root, "dist", new URL(route.request().url()).pathname) }));
  await page.goto(`${site}index.html`);
  await shows(page, "body", /_again/);
  assert.doesNotMatch(readFileSync(join(root, "dist/index.html"), "utf8"), /_again/);
});
