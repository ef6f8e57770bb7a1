// The worker that runs one program, and posts what it prints and throws.

import { watchActivity } from "./activity.js";
import { installConsole } from "./console.js";
import { describeUncaught, isOverflow } from "./errors.js";
import { execute } from "./execute.js";

/** @import { Program } from "../../compiler/prepare.js" */
/** @import { Entry, RunnerMessage } from "../transcript.js" */

const MAX_ENTRY_LENGTH = 10_000;

/** @type {(message: RunnerMessage) => void} */
const post = postMessage.bind(self);
// What a program posts for itself would pass for the runner's messages.
self.postMessage = () => {};

const activity = watchActivity((idle) => post({ idle }));

/**
 * Posts at once: a program that then loops for ever gives no later chance.
 *
 * @param {Entry["level"]} level
 * @param {string} whole
 */
function print(level, whole) {
  activity.notice();
  const excess = whole.length - MAX_ENTRY_LENGTH;
  const half = MAX_ENTRY_LENGTH / 2;
  const text = excess > 0 ? `${whole.slice(0, half)}\n… ${excess} more characters …\n${whole.slice(-half)}` : whole;
  post(level === "log" ? text : { level, text });
}

/** @param {Program} program */
async function start(program) {
  /** @param {unknown} error */
  function onUncaught(error) {
    print("error", describeUncaught(error, program));
    if (isOverflow(error)) post({ overflowed: true });
  }
  addEventListener("error", (event) => {
    event.preventDefault();
    onUncaught(event.error ?? event.message);
  });
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    onUncaught(event.reason);
  });
  installConsole(print);

  const release = activity.hold();
  post({ idle: false });
  try {
    await execute(program);
  } catch (error) {
    onUncaught(error);
  }
  release();
}

addEventListener("message", ({ data }) => start(data), { once: true });
