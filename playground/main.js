// Wires the page together.

import { init, transform } from "tailloop";

import { examples } from "./examples.js";
import { run } from "./run.js";

/** @import { RecursiveFunction, TransformError } from "tailloop" */

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
/** @type {HTMLSelectElement[]} */
const [example, filename] = ["example", "filename"].map(byId);
/** @type {HTMLElement[]} */
const [output, reasons, sourceRun, outputRun] = ["output", "reasons", "source-run", "output-run"].map(byId);
/** @type {HTMLTextAreaElement} */
const source = byId("source");
/** @type {HTMLButtonElement} */
const runButton = byId("run");

let running = new AbortController();

function update() {
  stopRunning();
  try {
    const { code, functions } = transform(source.value, { filename: filename.value });
    show(output, { text: code, failed: false });
    const items = functions.flatMap(describe);
    reasons.replaceChildren(...(items.length ? items : [item("none", "No function calls itself.")]));
    runButton.disabled = filename.value.endsWith(".ts");
  } catch (error) {
    const { frame, message, diagnostics } = /** @type {TransformError} */ (error);
    show(output, { text: frame || message, failed: true });
    reasons.replaceChildren(...diagnostics.map((at) => item("failed", `line ${at.line}: ${at.message}`)));
    runButton.disabled = true;
  }
}

/** @param {RecursiveFunction} recursive */
function describe({ name, form, calls }) {
  return calls.map(({ line, reason }) => {
    const place = `${name}, line ${line}`;
    if (form === "stacksafe") return item("looped", `${place}: waits on the heap when it is deep`);
    if (!reason) return item("looped", `${place}: looped, in the ${form} form`);
    const help = reason.help ? ` (${reason.help})` : "";
    return item("left", `${place}: still a call: ${reason.message}${help}`);
  });
}

/** @type {(className: string, textContent: string) => HTMLElement} */
const item = (className, textContent) =>
  Object.assign(document.createElement("li"), { className, textContent });

/**
 * @param {HTMLElement} element
 * @param {{ text: string, failed: boolean }} content
 */
function show(element, { text, failed }) {
  element.textContent = text;
  element.classList.toggle("failed", failed);
}

function stopRunning() {
  running.abort();
  running = new AbortController();
  sourceRun.textContent = outputRun.textContent = "";
}

function runBoth() {
  stopRunning();
  run(source.value, running.signal, (state) => show(sourceRun, state));
  run(output.textContent, running.signal, (state) => show(outputRun, state));
}

function chooseExample() {
  source.value = examples[example.value];
  update();
}

example.append(...Object.keys(examples).map((name) => new Option(name)));
await init().catch((error) => {
  show(output, { text: String(error), failed: true });
  throw error;
});
example.onchange = chooseExample;
source.oninput = filename.onchange = update;
runButton.onclick = runBoth;
chooseExample();
