// What the page shows: places, reasons, failures, and its layout.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test as testInNode } from "node:test";
import { pathToFileURL } from "node:url";
import { PLAYGROUND, SITE } from "../../playground/build/paths.js";
import { inEachBrowser } from "./support/browsers.mjs";
import * as visitor from "./support/playground.mjs";

const { compiled, hasSource, linkTo, open, outputOf, paste, pasteClipboard, pressControl } = visitor;
const { results, runBoth, shows, site, sourceOf, textOf, textsOf } = visitor;

const BROKEN = "/** @tailrec */\nfunction fact(n) {\n  return n ? '😀'.length * fact(n - 1) : 1;\n}";

const boxOf = (page, selector) => page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());

inEachBrowser((test) => {
  test("an error's line has a number, and its place is marked", async (page) => {
    await open(page, linkTo(BROKEN));
    assert.match(await outputOf(page), /input\.js:3:\d+/);
    assert.deepEqual((await textsOf(page, "#source .cm-lineNumbers .cm-gutterElement")).slice(-4), ["1", "2", "3", "4"]);
    assert.deepEqual(await textsOf(page, "#source .cm-line:nth-child(3) .cm-lintRange-error"), ["fact"]);
    assert.match(await textOf(page, "#findings .error"), /line 3 .*not in tail position/);

    await page.click("#findings .error button");
    await page.keyboard.type("x");
    await hasSource(page, BROKEN.replace("fact(n - 1)", "x(n - 1)"));

    await paste(page, "let a: number = 1;\nlet b = ;");
    await shows(page, "#findings .error", /line 2 Expression expected/);
    assert.deepEqual(await textsOf(page, ".cm-lintRange-error"), [";"]);
    await paste(page, "let mended;");
    await shows(page, "#findings", /No recursion/);
    assert.equal(await page.$(".cm-lintRange"), null);

    await paste(page, "type Gone = 1;\n\n  null!.field;");
    assert.match((await runBoth(page)).source.lines[0], /TypeError.*\(line 3\)$/);
    assert.equal((await textsOf(page, "#source .cm-lintRange-error")).join(""), "null!.field;");
  });

  test("each finding links to its entry in the manual", async (page) => {
    const links = () => page.$$eval("#findings a", (found) => found.map(({ href }) => href));
    await open(page, linkTo(`const a = (n) => n && a(n - 1);
      const b = (n) => n && 1 + b(n - 1);
      /** @stacksafe */ const c = (n) => n && 1 + c(n - 1);`));
    const addresses = await links();
    await paste(page, "(");
    await shows(page, "#findings", /Error/);
    addresses.push(...(await links()));

    const headings = [];
    for (const address of addresses) {
      await page.goto(address);
      headings.push(await textOf(page, ":target"));
    }
    assert.match(headings.join(), /^[^,]*forms,not-tail,[^,]*stacksafe,Files that cannot be read$/i);
  });

  test("recursion that tailloop leaves is listed, also beside a broken marker", async (page) => {
    const source = `const even = (n) => !n || odd(n - 1), odd = (n) => n && even(n - 1);
      const leaves = (node) => node.kids.flatMap(leaves);
      const down = (n) => n && down(n - 1);
      class Box { show() { return this.inner.show(); } }`;
    await open(page, linkTo(source));
    assert.deepEqual(await textsOf(page, "#findings strong"), ["Still a call", "Still a call", "Looped", "May recurse"]);
    assert.deepEqual(await textsOf(page, "#findings a"), ["mutual-recursion", "passed-on", "inline form", "overridable"]);

    await paste(page, `${source}\n${BROKEN}`);
    await shows(page, "#findings", /Error/);
    assert.deepEqual(await textsOf(page, "#findings a"), ["not-tail", "mutual-recursion", "passed-on"]);
  });

  test("the keyboard, or the button, copies the output alone", async (page) => {
    await open(page);
    const output = await outputOf(page);
    await page.focus("#copy-output");
    await page.keyboard.press("Tab");
    await page.keyboard.type("ignored");
    await pressControl(page, "a");
    await pressControl(page, "c");
    await pasteClipboard(page);
    await hasSource(page, output);

    await page.select("#example", "Defaults and closures");
    await shows(page, "#output", /countdown/);
    const next = await outputOf(page);
    await page.click("#copy-output");
    await shows(page, "#copy-output", /Copied/);
    await pasteClipboard(page);
    await hasSource(page, next);
  });

  test("on a phone, the panes are readable and nothing is drawn over them", async (page) => {
    await open(page);
    await runBoth(page);
    for (const [width, height] of [[844, 340], [568, 320], [360, 740]]) {
      await page.setViewport({ width, height });
      const report = await boxOf(page, ".report");
      for (const side of ["#source", "#output"]) {
        const [code, printed] = [await boxOf(page, `${side} .cm-scroller`), await boxOf(page, `${side}-run`)];
        assert.ok(code.height >= 150 && code.width >= 300, `${side} is ${code.width} by ${code.height} at ${width}`);
        assert.ok(code.bottom <= printed.top + 1 && printed.bottom <= report.top, `${side} overlaps at ${width}`);
      }
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  });

  test("a compiler that does not load is named, and can be tried again", async (page) => {
    for (const file of ["tailloop.wasm", "compiler.js"]) {
      site.gate = (path) => path.endsWith(file) && 404;
      await page.goto(`${site.url}?${file}=missing`);
      await shows(page, "#notice:not([hidden])", new RegExp(`${file}, did not load.*Check your connection`));
      const source = await sourceOf(page);
      site.gate = null;
      await page.click("#notice button");
      await shows(page, "#output", /_again/);
      assert.equal(await page.$("#notice:not([hidden])"), null);
      assert.equal(await sourceOf(page), source);
    }
  });

  test("so is a runner, or a type stripper", async (page) => {
    await open(page, linkTo("console.log(1 as number);", "ts"));
    for (const [file, message] of [["/typescript-", /TypeScript compiler.*did not load/], ["runner.js", /runner\.js, did not load \(status 503\)/]]) {
      site.gate = (path) => path.includes(file) && 503;
      await page.click("#run");
      await shows(page, "#notice:not([hidden])", message);
      assert.equal(await page.$(".console:not([hidden])"), null);
      site.gate = null;
      await page.click("#notice button");
      assert.deepEqual((await results(page)).output.lines, ["1"]);
    }
  });

  test("so is the page's own script", async (page) => {
    site.gate = (path) => path.endsWith("page.js") && 404;
    await page.goto(site.url);
    await shows(page, "#notice:not([hidden])", /page\.js, did not load/);
  });

  test("`serve.js` serves a page that loads nothing from other hosts", async (page) => {
    const server = spawn(process.execPath, [join(PLAYGROUND, "serve.js")], {
      env: { ...process.env, PORT: "0" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    try {
      const [address] = /http\S+/.exec(await once(server.stdout, "data"));
      const requested = [];
      page.on("request", (request) => requested.push(request.url()));
      await page.goto(address);
      await compiled(page);
      await runBoth(page);
      assert.ok(requested.includes(`${address}runner.js`));
      assert.deepEqual(requested.filter((url) => url.startsWith("http") && !url.startsWith(address)), []);
    } finally {
      server.kill();
    }
  });
});

testInNode("every link within the manual leads to a file, and to a heading if it names one", () => {
  const pages = readdirSync(join(SITE, "manual"), { recursive: true }).filter((name) => name.endsWith(".html"));
  assert.ok(pages.includes(join("docs", "diagnostics.html")));
  for (const name of pages) {
    const page = pathToFileURL(join(SITE, "manual", name));
    for (const [, link] of readFileSync(page, "utf8").matchAll(/<(?:a href|img src)="(?!\w+:)([^"]*)"/g)) {
      const target = new URL(link.replace(/\/$/, "/index.html"), page);
      const text = readFileSync(target, "utf8");
      assert.ok(!target.hash || text.includes(`id="${target.hash.slice(1)}"`), `${name} links to ${link}`);
    }
  }
});
