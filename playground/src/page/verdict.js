// Compares the two runs by what happened in them: whether a stack overflows depends on the engine.

/** @import { Run } from "../sandbox/run.js" */

/**
 * @param {Run} source
 * @param {Run} output
 */
export function verdictOf(source, output) {
  if (source.status !== "finished" || output.status !== "finished") return "";
  if (output.overflowed) return source.overflowed ? "Both ended in a stack overflow." : "Only the output ended in a stack overflow.";
  if (source.overflowed) return "The source ended in a stack overflow. The output did not.";
  const aside = hasTailCalls() ? " This browser has tail calls of its own in strict code; Chrome, Firefox and Node do not." : "";
  return `Neither ended in a stack overflow.${aside}`;
}

/** True in Safari. */
function hasTailCalls() {
  /** @type {(depth: number) => boolean} */
  const descend = (depth) => (depth === 0 ? true : descend(depth - 1));
  try {
    return descend(500_000);
  } catch {
    return false;
  }
}
