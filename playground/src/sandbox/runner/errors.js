// What to say of a value that a program has thrown and not caught.

import { PROGRAM_NAME } from "./execute.js";
import { inspect } from "./values.js";

/** @import { Program } from "../../compiler/prepare.js" */

/**
 * The line is 0 if it is not known.
 *
 * @param {unknown} error
 * @param {Program} program
 */
export function describeUncaught(error, { lines }) {
  if (!(error instanceof Error)) return { message: `Uncaught ${inspect(error)}`, line: 0 };
  const [, afterName = ""] = String(error.stack).split(`${PROGRAM_NAME}:`);
  const ranLine = Number.parseInt(afterName);
  return { message: `Uncaught ${error.name}: ${error.message}`, line: (lines ? lines[ranLine - 1] : ranLine) || 0 };
}

/**
 * Firefox has words of its own for it.
 *
 * @param {unknown} error
 */
export function isOverflow(error) {
  return error instanceof Error && /^(?:Maximum call stack size exceeded|too much recursion)/.test(error.message);
}
