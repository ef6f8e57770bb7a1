// Reads source off the page's thread, so that a large paste does not hold up the editor.

import { compile } from "./compile.js";
import { prepare } from "./prepare.js";

/** @typedef {typeof QUESTIONS} Questions */
const QUESTIONS = { compile, prepare };

/** @param {MessageEvent<{ question: keyof Questions, argument: never }>} event */
onmessage = async ({ data: { question, argument } }) => {
  try {
    postMessage({ answer: await QUESTIONS[question](argument) });
  } catch (error) {
    postMessage({ failure: /** @type {Error} */ (error).message });
  }
};
