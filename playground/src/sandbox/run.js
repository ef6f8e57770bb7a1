// Runs a program apart from the page.
//
//   page ── frame.js ── runner/main.js and the program
//
// The frame has an origin of its own and no network, and its worker inherits both. So a program from
// a link can read nothing of the site and send nothing, and an endless loop blocks only the worker.

/** @import { Program } from "../compiler/prepare.js" */
/** @import { Transcript } from "./runner/transcript.js" */

/** @typedef {Transcript & { status: "running" | "finished" | "timed-out" | "stopped" }} Run */

export const TIME_LIMIT_S = 5;
const START_LIMIT_S = 30;

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob: data:; worker-src blob:";

/**
 * Settles when the sandbox is gone, and rejects if there could be none.
 *
 * @param {Program} program
 * @param {AbortSignal} signal
 * @param {(run: Run) => void} report called as the run goes on
 * @returns {Promise<void>}
 */
export async function run(program, signal, report) {
  const [frameScript, runnerScript] = await Promise.all(["frame.js", "runner.js"].map(fetchScript));
  if (signal.aborted) return;

  const frame = document.createElement("iframe");
  frame.hidden = true;
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${frameScript}</script>`;
  const { port1: port, port2: framePort } = new MessageChannel();
  frame.onload = () => frame.contentWindow?.postMessage({ runnerScript, program }, "*", [framePort]);
  document.body.append(frame);

  /** @type {Transcript | undefined} */
  let transcript;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let deadline;
  try {
    const timedOut = await new Promise((resolve, reject) => {
      const fail = () => reject(new Error("The browser did not start the sandboxed worker that runs programs."));
      deadline = setTimeout(fail, START_LIMIT_S * 1000);
      signal.addEventListener("abort", () => resolve(false));

      /** @param {MessageEvent<Transcript | null>} event */
      port.onmessage = ({ data }) => {
        if (!data) return fail();
        if (!transcript) {
          clearTimeout(deadline);
          // A program that seems finished keeps its time too: not every kind of waiting can be seen.
          deadline = setTimeout(() => resolve(true), TIME_LIMIT_S * 1000);
        }
        transcript = data;
        report({ ...data, status: data.idle ? "finished" : "running" });
      };
    });
    if (timedOut && transcript && !transcript.idle) report({ ...transcript, status: "timed-out" });
  } finally {
    clearTimeout(deadline);
    // Firefox still delivers what is queued on a closed port.
    port.onmessage = null;
    port.close();
    frame.remove();
  }
}

/**
 * The sandbox can load nothing, so it is given its scripts as text.
 *
 * @param {string} name
 */
async function fetchScript(name) {
  try {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.text();
  } catch (error) {
    throw new Error(`The runner, ${name}, did not load (${/** @type {Error} */ (error).message}).`);
  }
}
