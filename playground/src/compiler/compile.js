// Passes the source through tailloop.

import { explain, init, transform } from "tailloop";

/** @import { Explanation, TransformError } from "tailloop" */
/** @import { Language } from "./languages.js" */

/**
 * @typedef {{ source: string, language: Language }} Input
 *
 * @typedef {Explanation & Outcome} Compiled
 *
 * @typedef {object} Outcome
 * @property {Language} language the one that the source was read as
 * @property {string | null} output
 * @property {string} frame what the command line shows for the errors
 */

/**
 * People paste first and look for the language afterwards.
 *
 * @type {Record<Language, Language[]>}
 */
const FALLBACKS = { js: ["ts", "tsx"], ts: ["tsx"], tsx: ["ts"] };

/** @param {Input} input */
export async function compile({ source, language }) {
  await init("tailloop.wasm").catch((error) => {
    throw new Error(`The compiler, tailloop.wasm, did not load (${error.message}).`);
  });
  let best = compileAs(source, language);
  for (const fallback of FALLBACKS[language]) {
    if (!syntaxError(best)) break;
    const other = compileAs(source, fallback);
    if (parsesFurther(other, best)) best = other;
  }
  return best;
}

/**
 * @param {string} source
 * @param {Language} language
 * @returns {Compiled}
 */
function compileAs(source, language) {
  const options = { filename: `input.${language}` };
  /** @type {Explanation} */
  let explanation = { functions: [], cycles: [], errors: [] };
  try {
    explanation = explain(source, options);
    return { ...explanation, language, output: transform(source, options).code, frame: "" };
  } catch (error) {
    const { frame, message, diagnostics } = /** @type {TransformError} */ (error);
    if (!diagnostics) throw error;
    return { ...explanation, language, output: null, frame: frame || message, errors: diagnostics };
  }
}

/** @param {Compiled} compiled */
const syntaxError = ({ errors }) => errors.find(({ code }) => code === "syntax");

/**
 * @param {Compiled} one
 * @param {Compiled} other
 */
function parsesFurther(one, other) {
  const [stop, otherStop] = [one, other].map(syntaxError);
  if (!stop || !otherStop) return !stop;
  return (stop.line - otherStop.line || stop.column - otherStop.column) > 0;
}
