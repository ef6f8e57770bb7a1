// Runs a program in a worker, where an endless loop cannot freeze the page.

const TIME_LIMIT_S = 3;

/**
 * @param {string} code
 * @param {AbortSignal} signal
 * @param {(state: { text: string, failed: boolean }) => void} report called as the run goes on
 */
export function run(code, signal, report) {
  const worker = new Worker(new URL("worker.js", import.meta.url));
  /** @type {string[]} */
  const lines = [];
  let finished = false;
  let failed = false;

  function update() {
    report({ text: lines.join("\n") || (finished ? "Nothing was printed." : "Running…"), failed });
  }

  /** @param {{ line?: string, threw?: boolean, done?: boolean }} event */
  function record({ line, threw = false, done = false }) {
    if (line !== undefined) lines.push(line);
    failed ||= threw;
    finished ||= done;
    update();
  }

  function stop() {
    clearTimeout(timer);
    worker.onmessage = null;
    worker.terminate();
  }

  // A program that has finished keeps the rest of its time for its timers.
  const timer = setTimeout(() => {
    stop();
    if (!finished) record({ line: `Stopped after ${TIME_LIMIT_S} seconds.`, threw: true });
  }, TIME_LIMIT_S * 1000);
  signal.addEventListener("abort", stop);
  worker.onmessage = ({ data }) => record(data);
  worker.postMessage(code);
  update();
}
