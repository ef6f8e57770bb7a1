// What to say of a value that a program has thrown and not caught.

import { PROGRAM_NAME } from "./execute.js";
import { inspect } from "./values.js";

/** @import { Program } from "../../compiler/prepare.js" */

/**
 * @param {unknown} error
 * @param {Program} program
 */
export function describeUncaught(error, { lines }) {
  if (!(error instanceof Error)) return `Uncaught ${inspect(error)}`;
  const [, afterName = ""] = String(error.stack).split(`${PROGRAM_NAME}:`);
  const ranLine = Number.parseInt(afterName);
  const line = lines ? lines[ranLine - 1] : ranLine;
  return `Uncaught ${error.name}: ${error.message}${line ? ` (line ${line})` : ""}`;
}

/**
 * Firefox has words of its own for it.
 *
 * @param {unknown} error
 */
export function isOverflow(error) {
  return error instanceof Error && /^(?:Maximum call stack size exceeded|too much recursion)/.test(error.message);
}
