// Shows what one version of the program prints.

import { TIME_LIMIT_S } from "../sandbox/run.js";
import { element } from "./dom.js";

/** @import { Run } from "../sandbox/run.js" */

/** @type {Record<Run["status"], string>} */
const STATUSES = {
  running: "Running…",
  finished: "Finished.",
  "timed-out": `Stopped after ${TIME_LIMIT_S} seconds: it was still running.`,
  stopped: "Stopped.",
};

/** @param {Run} run */
function statusText({ status, entries, flooding }) {
  if (status === "finished" && entries.length === 0) return "Finished. Nothing was printed.";
  const wasCutOff = flooding && (status === "timed-out" || status === "stopped");
  return STATUSES[status] + (wasCutOff ? " Its very last lines may be missing." : "");
}

export class ConsolePane {
  #root;
  #log = element("div", { className: "log", tabIndex: 0 });
  #status = element("p", { className: "status", role: "status" });

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.append(this.#log, this.#status);
    this.#log.onkeydown = (event) => {
      if (event.key !== "a" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      getSelection()?.selectAllChildren(this.#log);
    };
    this.clear();
  }

  clear() {
    this.#root.hidden = true;
    this.#log.replaceChildren();
  }

  /** @param {Run} run */
  show(run) {
    const { entries, dropped, status } = run;
    const log = this.#log;
    const followsEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 20;
    const lines = entries.map(({ level, text }) => element("div", { className: `level-${level}` }, text));
    if (dropped > 0) lines.unshift(element("div", { className: "remark" }, `… ${dropped.toLocaleString("en")} earlier lines`));
    log.replaceChildren(...lines);
    this.#setStatus(status, statusText(run));
    if (followsEnd) log.scrollTop = log.scrollHeight;
  }

  /** @param {string} reason */
  showNotRun(reason) {
    this.#log.replaceChildren();
    this.#setStatus("not-run", reason);
  }

  /**
   * @param {string} status
   * @param {string} text
   */
  #setStatus(status, text) {
    this.#root.hidden = false;
    this.#root.dataset.status = status;
    // A screen reader would say it again.
    if (this.#status.textContent !== text) this.#status.textContent = text;
  }
}
