// The source is never lost, and a link carries it as text.
import assert from "node:assert/strict";
import { inEachBrowser } from "./support/browsers.mjs";
import * as visitor from "./support/playground.mjs";
import { serve } from "./support/server.mjs";

const { compiled, eventually, hasSource, linkTo, open, paste, pasteClipboard, pressControl, printedBy } = visitor;
const { runBoth, shows, site, sourceOf, textOf, type, valueOf } = visitor;

const AWKWARD = `const text: string = "a+b & c=d #e %20 100% é 😀";\n\tconsole.log(text) // end.`;

inEachBrowser((test) => {
  test("a reload keeps the source and the language, to the last key", async (page) => {
    await open(page);
    await page.select("#language", "ts");
    await type(page, "let typed: 1 = 1");
    await page.reload();
    await hasSource(page, "let typed: 1 = 1");
    assert.equal(await valueOf(page, "#language"), "ts");
  });

  test("the address, and the copied link, open the same source elsewhere", async (page) => {
    await open(page);
    await paste(page, AWKWARD);
    await page.select("#language", "tsx");
    const address = linkTo(AWKWARD, "tsx");
    await eventually(async () => assert.equal(await page.evaluate(() => location.href), address));

    await page.click("#copy-link");
    await shows(page, "#copy-link", /Copied/);
    await pasteClipboard(page);
    await hasSource(page, address);

    const other = await page.browser().newPage();
    await open(other, address);
    assert.deepEqual([await sourceOf(other), await valueOf(other, "#language")], [AWKWARD, "tsx"]);
    await other.close();
  });

  test("links that people have stored or mangled still open", async (page) => {
    for (const [hash, source, language] of [
      ["#code=console.log%281+%2B+2%29%0A&lang=ts", "console.log(1 + 2)\n", "ts"],
      ["#lang=constructor&later=1&code=a%20=%201%0D%0Ab", "a = 1\nb", "js"],
      ["#code=cut+short%2", "cut short%2", "js"],
      ["#code=", "", "js"],
    ]) {
      await page.goto(site.url + hash);
      await hasSource(page, source);
      assert.equal(await valueOf(page, "#language"), language);
    }
  });

  test("a link that is opened just as the address is due to be written wins", async (page) => {
    await open(page);
    await page.evaluate(() => {
      document.getElementById("language").dispatchEvent(new Event("change"));
      // Both timers are due by the end of this task, so they run before `hashchange`.
      setTimeout(() => (location.hash = "code=linked"));
      for (const end = performance.now() + 500; performance.now() < end; );
    });
    await hasSource(page, "linked");
  });

  test("a source that is too long for a link says so, and survives a reload", async (page) => {
    await open(page);
    await paste(page, `// kept\n${`// ${"é".repeat(1000)}\n`.repeat(170)}`);
    await page.click("#copy-link");
    await shows(page, "#notice:not([hidden])", /too long for a link/);
    await eventually(async () => assert.equal(await page.evaluate(() => location.hash), ""));
    await page.reload();
    await compiled(page);
    assert.equal(await page.$eval("#example", (menu) => menu.value), "Your code");
  });

  test("after picking an example, the menu, Back and Undo each bring the typed text back", async (page) => {
    await open(page);
    await type(page, "mine = 1");
    for (const goBack of [
      () => page.select("#example", "Your code"),
      () => page.evaluate(() => history.back()),
      () => page.focus("#source .cm-content").then(() => pressControl(page, "z")),
    ]) {
      await page.select("#example", "Defaults and closures");
      await shows(page, "#source", /countdown/);
      await goBack();
      await hasSource(page, "mine = 1");
    }
  });

  test("what is pasted while the compiler loads is kept, and compiled", async (page) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    site.gate = (path) => path.endsWith(".wasm") && held;
    await page.goto(site.url);
    const early = "const early = (n) => (n ? early(n - 1) : 0);";
    await paste(page, early);
    assert.match(await textOf(page, "#findings"), /Loading/);
    release();
    await shows(page, "#output", /early.*while/);
    assert.equal(await sourceOf(page), early);
  });

  test("source from a link is text, and does not run until asked", async (page) => {
    const markup = "</script><img id=made src=made>";
    site.requests.length = 0;
    await open(page, linkTo(`const o = { "${markup}"(n) { return n && o["${markup}"](n - 1); } };\nconsole.log("${markup}");`));
    assert.ok((await textOf(page, "#findings")).includes(markup));
    assert.deepEqual(site.requests.filter((path) => /runner|frame/.test(path)), []);
    assert.equal(await page.$(".console:not([hidden]), iframe"), null);

    assert.deepEqual((await runBoth(page)).output.lines, [markup]);
    assert.equal(await page.$("#made"), null);
  });

  test("a program reaches neither the site's storage nor any server", async (page) => {
    const elsewhere = await serve(import.meta.dirname);
    await open(page);
    const lines = await printedBy(page, `console.log(origin, typeof document);
      for (const attempt of [
        () => indexedDB.open("x"),
        () => fetch("${site.url}reached", { mode: "no-cors" }),
        () => fetch("${elsewhere.url}reached", { mode: "no-cors" }),
        () => import("${elsewhere.url}reached.js"),
        () => importScripts("${elsewhere.url}reached.js"),
      ]) try { await attempt(); console.log("allowed"); } catch { console.log("refused"); }`);
    assert.deepEqual(lines, ["null undefined", ...Array(5).fill("refused")]);
    assert.deepEqual([...elsewhere.requests, ...site.requests.filter((path) => path.includes("reached"))], []);
  });
});
