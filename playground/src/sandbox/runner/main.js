// The worker that runs one program, and posts what it prints and throws.

import { watchActivity } from "./activity.js";
import { installConsole } from "./console.js";
import { describeUncaught, isOverflow } from "./errors.js";
import { execute } from "./execute.js";
import { pace } from "./pace.js";
import { createTranscript } from "./transcript.js";

/** @import { Program } from "../../compiler/prepare.js" */
/** @import { Entry, Transcript } from "./transcript.js" */

const post = postMessage.bind(self);
// A program's own message would pass for a transcript, and its `close()` for an endless run.
self.postMessage = self.close = () => {};

const { transcript, append } = createTranscript();
/** @param {Partial<Transcript>} change */
const send = (change) => post(Object.assign(transcript, change));
const sendInTime = pace((flooding) => send({ flooding }));
const activity = watchActivity((idle) => send({ idle }));

/**
 * @param {Entry["level"]} level
 * @param {string} text
 */
function print(level, text) {
  activity.notice();
  sendInTime(append(level, text).text);
}

/** @param {Program} program */
async function start(program) {
  /** @param {unknown} error */
  function onUncaught(error) {
    const { message, line } = describeUncaught(error, program);
    transcript.overflowed ||= isOverflow(error);
    if (line) transcript.thrownAt ??= line;
    print("error", line ? `${message} (line ${line})` : message);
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
  send({ idle: false });
  try {
    await execute(program);
  } catch (error) {
    onUncaught(error);
  }
  release();
}

addEventListener("message", ({ data }) => start(data), { once: true });
