// What a visitor does on the page, and what they see.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { afterEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { SITE } from "../../../playground/build/paths.js";
import { serve } from "./server.mjs";

assert.ok(existsSync(SITE), "run `npm --prefix playground run build` first");

export const site = await serve(SITE);
afterEach(() => (site.gate = null));

export const linkTo = (code, lang = "js") => `${site.url}#${new URLSearchParams({ code, lang })}`;

/** Repeats a check until it passes. */
export async function eventually(check) {
  const deadline = Date.now() + 60_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(30);
    }
  }
}

export const textsOf = (page, selector) => page.$$eval(selector, (found) => found.map((node) => node.textContent));
export const textOf = async (page, selector) => (await textsOf(page, selector)).join("\n");
export const sourceOf = (page) => textOf(page, "#source .cm-line");
export const outputOf = (page) => textOf(page, "#output .cm-line");
export const valueOf = (page, selector) => page.$eval(selector, (field) => field.value);

export const shows = (page, selector, pattern) => eventually(async () => assert.match(await textOf(page, selector), pattern));
export const hasSource = (page, source) => eventually(async () => assert.equal(await sourceOf(page), source));
export const compiled = (page) => page.waitForSelector("#output[aria-busy=false]");

export async function open(page, address = site.url) {
  await page.goto(address);
  await compiled(page);
}

export async function pressControl(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

async function selectSource(page) {
  await page.focus("#source .cm-content");
  await pressControl(page, "a");
}

/** Replaces the source, key by key. */
export async function type(page, text) {
  await selectSource(page);
  await page.keyboard.type(text);
}

/** Replaces the source with what was last copied. */
export async function pasteClipboard(page) {
  await selectSource(page);
  await pressControl(page, "v");
}

/** Replaces the source through the clipboard. */
export async function paste(page, text) {
  const field = await page.evaluateHandle((value) => {
    const made = document.body.appendChild(Object.assign(document.createElement("textarea"), { value, style: "position: fixed" }));
    made.focus();
    made.select();
    return made;
  }, text);
  await pressControl(page, "c");
  await field.evaluate((made) => made.remove());
  await pasteClipboard(page);
}

/** Waits for both runs to end, and gives what each shows. */
export async function results(page) {
  const [source, output] = await eventually(async () => {
    const panes = await page.$$eval(".console:not([hidden], [data-status=running])", (found) =>
      found.map((pane) => ({
        lines: [...pane.querySelectorAll(".log div")].map((line) => line.textContent),
        status: pane.querySelector(".status").textContent,
      })),
    );
    assert.equal(panes.length, 2, "both runs end");
    return panes;
  });
  return { source, output };
}

export async function runBoth(page) {
  await page.click("#run");
  return results(page);
}

/** Pastes a program and runs it. Both versions have to finish and print the same, which is given. */
export async function printedBy(page, program) {
  await paste(page, program);
  const { source, output } = await runBoth(page);
  assert.deepEqual(source, output);
  assert.match(output.status, /^Finished/);
  return output.lines;
}

export const OVERFLOW = /^Uncaught (?:RangeError: Maximum call stack size exceeded|InternalError: too much recursion)/;
