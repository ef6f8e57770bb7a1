// What generated code looks like, where a source map alone does not say what it stands for.

/** What stands before the block, or the inner function, that runs one round. */
export const BEFORE_ROUND = /(?:\b_function\d*: while \(\w+\) |\b_step\d*\b[^=\n]* = [(0, ]*)$/;

/** The last statement of a jump. */
export const JUMP = /\bcontinue _function\d*;|\b_again\d* = true;\s*return;/;

/** The head of a function that captures the user's, pins what it sees, or collects arguments. */
export const WRAPPER = /(?<=[([])(?:function \([^()]*\) \{ (?=return )|\([^()]*\) => (?!\{))/g;

/**
 * A `return` or `break` that followed a call stays behind its jump, and never runs.
 *
 * @param {string} code
 * @param {number} offset
 */
export function followsJump(code, offset) {
  const before = code.slice(Math.max(0, offset - 400), offset);
  return new RegExp(`(?:${JUMP.source})\\s*$`).test(before);
}
