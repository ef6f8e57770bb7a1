// "Run both" runs what people paste, and tells the truth about it.
import assert from "node:assert/strict";
import { EXAMPLES } from "../../playground/src/page/examples.js";
import { inEachBrowser } from "./support/browsers.mjs";
import * as visitor from "./support/playground.mjs";

const { eventually, linkTo, open, OVERFLOW, paste, pressControl, printedBy, results, runBoth, shows, textOf, type } = visitor;

const TIMED_OUT = /^Stopped after 5 seconds/;

/** Whether an element is drawn where it can be read, with nothing over it. */
const isInView = (page, selector) =>
  page.$eval(selector, (node) => {
    const { left, top, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(left + 5, top + height / 2));
  });

inEachBrowser((test, browser) => {
  test("each example overflows as written, and gives its answer as output", async (page) => {
    const answers = {
      "A million calls": "500000500000",
      "Defaults and closures": "[ 3, 2, 1 ]",
      "@tailrec: a method": "the end",
      "@stacksafe: a deep tree": "100000",
      "@stacksafe: TypeScript": "20000100000",
    };
    await open(page);
    for (const { name } of EXAMPLES.filter(({ name }) => !name.includes("broken"))) {
      await page.select("#example", name);
      const { source, output } = await runBoth(page);
      assert.match(source.lines.at(-1), OVERFLOW, name);
      assert.equal(output.lines.at(-1), answers[name]);
      assert.equal(await textOf(page, "#verdict"), "The source ended in a stack overflow. The output did not.");
      if (process.env.SCREENSHOT && browser === "Chromium" && name === EXAMPLES[0].name) {
        await page.screenshot({ path: process.env.SCREENSHOT });
      }
    }
    await page.select("#example", "@tailrec: a broken marker");
    const { source, output } = await runBoth(page);
    assert.deepEqual(source.lines, ["2"]);
    assert.match(output.status, /^Not run: there is no output/);
  });

  test("the verdict is what happened", async (page) => {
    await open(page);
    await printedBy(page, "const down = (n) => (n ? down(n - 1) : 0); down(10);");
    assert.equal(await textOf(page, "#verdict"), "Neither ended in a stack overflow.");
    await paste(page, "const up = (n) => 1 + up(n); up(0);");
    assert.equal(await textOf(page, "#verdict"), "");
    await pressControl(page, "Enter");
    await shows(page, "#verdict", /^Both ended in a stack overflow/);
  });

  test("TypeScript, JSX and TSX run, whichever language is chosen", async (page) => {
    await open(page);
    const jsx = "const wrap = (n, node) => (n ? wrap(n - 1, <b>{node}</b>) : node);\nconsole.log(wrap(2, <>x</>).props.children.type);";
    assert.deepEqual(await printedBy(page, jsx), ["b"]);
    assert.equal(await textOf(page, "#read-as"), "");

    const tsx = `import React, { isValidElement, type ReactNode } from "react";\n${jsx.replace("node)", "node: ReactNode): ReactNode")}
      console.log(isValidElement(<React.Fragment />));`;
    assert.deepEqual(await printedBy(page, tsx), ["b", "true"]);
    assert.equal(await textOf(page, "#read-as"), "read as TSX");

    await page.select("#language", "ts");
    assert.deepEqual(await printedBy(page, tsx), ["b", "true"]);
    const typescript = `enum Way { Up, Down }
      namespace Sizes { export const big = <number>7; }
      class Box { constructor(readonly size: number) {} }
      console.log(Way[1], new Box(Sizes.big));
      type Gone = never;
      throw new TypeError("here");`;
    assert.deepEqual(await printedBy(page, typescript), ["Down Box { size: 7 }", "Uncaught TypeError: here (line 6)"]);
  });

  test("a program is a module if it needs to be, and else a script", async (page) => {
    const mode = `console.log((function () { return this ? "sloppy" : "strict"; })());`;
    await open(page);
    for (const [program, ...lines] of [
      [`console.log(await new Promise((done) => setTimeout(done, 300, "late")));`, "late"],
      [`await (null); ${mode}`, "strict"],
      [`const a = 1; export { a }; export function then() {} ${mode}`, "strict"],
      [`/*\nexport nothing\n*/ with ({}) ${mode}`, "sloppy"],
      [`\nawait Promise.reject(new Error("no"));`, "Uncaught Error: no (line 2)"],
      [`import pad from "pad";`, `Uncaught Error: The playground can import only "react". Paste what you need from "pad".`],
    ]) assert.deepEqual(await printedBy(page, program), lines);
  });

  test("a program's names are its own", async (page) => {
    const names = "format fail print post postMessage setTimeout setInterval String Object Array Map Error JSON Symbol".split(" ");
    await open(page);
    const lines = await printedBy(page, `${names.map((name) => `function ${name}() { return "mine"; }`).join(" ")}
      console.log(format(), fail(), [1, { a: new Set([2]) }]);
      throw new RangeError("real");`);
    assert.deepEqual(lines, ["mine mine [ 1, { a: Set(1) { 2 } } ]", "Uncaught RangeError: real (line 3)"]);
  });

  test("values print as in a console", async (page) => {
    const printed = {
      "console.log(new Map([[1, 'a']]), new Set([2]))": "Map(1) { 1 => 'a' } Set(1) { 2 }",
      "console.log([NaN], [1n], -0, [undefined])": "[ NaN ] [ 1n ] -0 [ undefined ]",
      "console.log('%d of %s', 3, 'four', 5)": "3 of four 5",
      "const ring = {}; ring.next = ring; console.info(ring)": "<ref *1> { next: [Circular *1] }",
      "console.table([{ a: 1 }, { b: 'x' }])": "| (index) | a | b   |\n| ------- | - | --- |\n| 0       | 1 |     |\n| 1       |   | 'x' |",
      "console.group(); console.count(); console.groupEnd()": "  default: 1",
      "console.assert(true); console.assert(false, 'why')": "Assertion failed: why",
      "console.log(Promise.resolve())": "Promise { <state unknown> }",
      "console.log(new RangeError('why', { cause: 1 }))": "[RangeError: why] { [cause]: 1 }",
      "setTimeout(() => { throw { code: 1 }; })": "Uncaught { code: 1 }",
    };
    await open(page);
    assert.deepEqual(await printedBy(page, Object.keys(printed).join(";\n")), Object.values(printed));
    const [long] = await printedBy(page, "console.log({ list: Array.from({ length: 1e6 }, (_, i) => i) })");
    assert.match(long, /0, +1,[^]* 99,\s+\.\.\. 999900 more items/);
  });

  test("after 100,000 lines, the answer and the error are in view", async (page) => {
    await open(page);
    const lines = await printedBy(page, `for (let i = 0; i < 1e5; i++) console.log(i);\nconsole.log("answer");\nthrow new Error("last");`);
    assert.deepEqual([lines[0], ...lines.slice(-3)], ["… 99,502 earlier lines", "99999", "answer", "Uncaught Error: last (line 3)"]);
    for (const part of [".log div:nth-last-child(2)", ".log div:last-child", ".status"]) {
      assert.ok(await isInView(page, `#output-run ${part}`), part);
    }
  });

  test("an endless loop that logs a growing array leaves the page usable, and is stopped", async (page) => {
    await open(page, linkTo("function grow(list) { console.log(list); list.push(list.length); return list ? grow(list) : 0; }\ngrow([]);"));
    await page.click("#run");
    await shows(page, "#output-run", /more items/);
    await page.click("#stop");
    assert.match((await results(page)).output.status, /^Stopped\./);

    const { output } = await runBoth(page);
    assert.match(output.status, TIMED_OUT);
    assert.ok(output.lines.join("").length < 60_000);
    assert.ok(await isInView(page, "#output-run .status"));
    await eventually(async () => assert.equal(await page.$("iframe"), null));
    await type(page, "usable");
    await shows(page, "#output", /usable/);
  });

  test("an answer that follows a flood is shown, though the program then hangs", async (page) => {
    await open(page, linkTo(`for (let i = 0; i < 1e5; i++) console.log("line", i);\nconsole.log("answer");\nfor (;;);`));
    await page.click("#run");
    await shows(page, "#output-run .log", /line 99999answer$/);
  });

  test("an endless poll or timer is stopped, with a notice", async (page) => {
    const programs = [
      "async function poll() { await new Promise((done) => setTimeout(done, 400)); return poll(); }\npoll();",
      "setInterval(() => {}, 60000);",
      "await new Promise(() => {});",
    ];
    // Each in a tab of its own, so that their time runs together.
    const tabs = [];
    for (const program of programs) {
      const tab = await page.browser().newPage();
      await open(tab, linkTo(`console.log("started");\n${program}`));
      await tab.click("#run");
      await shows(tab, "#output-run", /started/);
      tabs.push(tab);
    }
    for (const tab of tabs) {
      await tab.bringToFront();
      for (const { status } of Object.values(await results(tab))) assert.match(status, TIMED_OUT);
      await tab.close();
    }
  });

  test("a timer that is cleared does not hold the run", async (page) => {
    await open(page);
    const program = "const id = setInterval(() => { clearTimeout(id); console.log('once'); }, 300);";
    assert.deepEqual(await printedBy(page, program), ["once"]);
  });
});
