// Runs the source and the output side by side.

import { askCompiler } from "../compiler/client.js";
import { run } from "../sandbox/run.js";
import { ConsolePane } from "./console-pane.js";
import { byId } from "./dom.js";
import { verdictOf } from "./verdict.js";

/** @import { Compiled } from "../compiler/compile.js" */
/** @import { Run } from "../sandbox/run.js" */
/** @import { Editor } from "./editor.js" */

/** @type {Run} */
const STARTING = { status: "running", entries: [], dropped: 0, idle: false, overflowed: false };

const panes = ["source-run", "output-run"].map((id) => new ConsolePane(byId(id)));
const stopButton = byId("stop", HTMLButtonElement);
const verdict = byId("verdict");

let controller = new AbortController();
/** @type {(Run | null)[]} The source's and the output's; null for one that cannot run. */
let runs = [];

stopButton.onclick = () => {
  controller.abort();
  runs = runs.map((state) => (state?.status === "running" ? { ...state, status: "stopped" } : state));
  runs.forEach((state, side) => state && panes[side].show(state));
  summarize();
};

/** Ends the runs and removes their results, which are not those of the next source. */
export function clearRuns() {
  controller.abort();
  runs = [];
  for (const pane of panes) pane.clear();
  summarize();
}

/**
 * Rejects if a part of the site does not load.
 *
 * @param {string} source
 * @param {Promise<Compiled>} compiling
 * @param {Editor[]} editors the source's and the output's
 */
export async function runBoth(source, compiling, editors) {
  clearRuns();
  const { signal } = (controller = new AbortController());

  /**
   * @param {number} side
   * @param {Run | string} state a string says why it cannot run
   */
  function show(side, state) {
    if (signal.aborted) return;
    if (typeof state === "string") {
      runs[side] = null;
      panes[side].showNotRun(state);
    } else {
      if (state.thrownAt && !runs[side]?.thrownAt) editors[side].markThrow(state.thrownAt);
      runs[side] = state;
      panes[side].show(state);
    }
    summarize();
  }

  /** @param {number} side */
  async function runSide(side) {
    show(side, STARTING);
    const { output, language } = await compiling;
    const text = [source, output][side];
    if (text === null) return show(side, "Not run: there is no output until the error is fixed.");
    const program = await askCompiler("prepare", { source: text, language });
    if ("error" in program) return show(side, `Not run. ${program.error}`);
    await run(program, signal, (state) => show(side, state));
  }

  try {
    await Promise.all([runSide(0), runSide(1)]);
  } catch (error) {
    if (signal.aborted) return;
    clearRuns();
    throw error;
  }
}

function summarize() {
  const [source, output] = runs;
  stopButton.disabled = !runs.some((state) => state?.status === "running");
  verdict.textContent = source && output ? verdictOf(source, output) : "";
}
