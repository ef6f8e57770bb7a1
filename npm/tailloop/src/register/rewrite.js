// What Node runs in place of a module's code.

import { isTransformError, messageWithFrame, NODE_MODULES } from "../build/transform-file.js";
import { withInlineMap } from "../loaded/inline-map.js";
import { transformLoaded } from "../loaded/transform-loaded.js";
import { coverageNote } from "./coverage.js";

/** A module can pass through both loaders. */
const warned = new Set();

/**
 * Gives the new code with an inline source map, or nothing if the code stays as it is.
 *
 * @param {string} code
 * @param {string} path
 */
export function rewrite(code, path) {
  if (NODE_MODULES.test(path)) return;
  /** @param {string} message */
  const warn = (message) => {
    if (!warned.has(path)) process.emitWarning(message, "TailloopWarning");
    warned.add(path);
  };
  try {
    const result = transformLoaded(code, { path, warn });
    return result && withInlineMap(result, path, coverageNote(result));
  } catch (error) {
    throw isTransformError(error) ? new SyntaxError(messageWithFrame(error)) : error;
  }
}
