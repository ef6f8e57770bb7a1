// Wires the page together.

import { askCompiler } from "../compiler/client.js";
import { LANGUAGES } from "../compiler/languages.js";
import { encode } from "./address.js";
import { copyOnClick } from "./copy.js";
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { findingsOf, listItemsOf, marksOf } from "./findings.js";
import { asHistoryStep, onNavigation, recall, remember } from "./memory.js";
import { hideNotice, showLoadFailure, showNotice } from "./notice.js";
import { clearRuns, runBoth } from "./runs.js";

/** @import { Compiled, Input } from "../compiler/compile.js" */
/** @import { Language } from "../compiler/languages.js" */

const exampleMenu = byId("example", HTMLSelectElement);
const languageMenu = byId("language", HTMLSelectElement);
const ownOption = new Option("Your code");
const firstInput = recall() ?? EXAMPLES[0];
const sourceEditor = new Editor(byId("source"), { label: "Source", text: firstInput.source, onEdit: onInput });
const outputEditor = new Editor(byId("output"), { label: "Output", text: "" });

/** @type {Input | undefined} The last input that was no example. */
let ownInput;
let isCompiling = false;
let isOutputStale = false;

/** @returns {Input} */
const currentInput = () => ({ source: sourceEditor.text, language: /** @type {Language} */ (languageMenu.value) });

/** @param {Input} input */
function load({ source, language }) {
  sourceEditor.text = source;
  sourceEditor.highlightAs(language);
  languageMenu.value = language;
  onInput();
}

function onInput() {
  const input = currentInput();
  const example = EXAMPLES.find(({ source }) => source === input.source);
  if (!example) {
    ownInput = input;
    exampleMenu.prepend(ownOption);
  }
  exampleMenu.value = example?.name ?? ownOption.value;
  remember(input);
  clearRuns();
  refreshOutput();
}

/** Keys that come during a compilation share the next one. */
async function refreshOutput() {
  isOutputStale = true;
  if (isCompiling) return;
  isCompiling = true;
  byId("output").ariaBusy = "true";
  try {
    while (isOutputStale) {
      isOutputStale = false;
      const compiled = await askCompiler("compile", currentInput());
      if (!isOutputStale) showOutput(compiled);
    }
    hideNotice();
  } catch (error) {
    outputEditor.text = "";
    byId("findings").replaceChildren();
    showLoadFailure(/** @type {Error} */ (error), refreshOutput);
  }
  byId("output").ariaBusy = "false";
  isCompiling = false;
}

/** @param {Compiled} compiled */
function showOutput(compiled) {
  const { language, output, frame } = compiled;
  const findings = findingsOf(compiled);
  byId("read-as").textContent = language === languageMenu.value ? "" : `read as ${LANGUAGES[language]}`;
  sourceEditor.highlightAs(language);
  sourceEditor.mark(marksOf(findings));
  outputEditor.highlightAs(output === null ? "text" : language);
  outputEditor.text = output ?? frame;
  outputEditor.mark([]);
  byId("output").classList.toggle("failed", output === null);
  byId("findings").replaceChildren(...listItemsOf(findings, (place) => sourceEditor.reveal(place)));
}

function run() {
  const input = currentInput();
  // Removes the last run's marks, and loads the compiler if that has failed before.
  refreshOutput();
  const compiling = askCompiler("compile", input);
  runBoth(input.source, compiling, [sourceEditor, outputEditor]).catch((error) => showLoadFailure(error, run));
}

exampleMenu.append(...EXAMPLES.map(({ name }) => new Option(name)));
exampleMenu.onchange = () => {
  const example = EXAMPLES.find(({ name }) => name === exampleMenu.value);
  asHistoryStep(() => load(example ?? ownInput ?? EXAMPLES[0]));
};
languageMenu.append(...Object.entries(LANGUAGES).map(([language, name]) => new Option(name, language)));
languageMenu.onchange = onInput;

byId("run").onclick = run;
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) run();
});
copyOnClick(byId("copy-output"), () => outputEditor.text);
copyOnClick(byId("copy-link"), () => {
  const link = encode(currentInput());
  if (link === null) showNotice("This source is too long for a link. Send it as a file.");
  return link;
});

onNavigation((input) => load(input ?? ownInput ?? EXAMPLES[0]));
load(firstInput);
document.body.classList.remove("loading");
