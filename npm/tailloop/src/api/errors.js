// What the package throws for a file.

/** @import { Diagnostic, Location, TransformError } from "../../types/index.js" */

/**
 * @param {string} file
 * @param {Diagnostic[]} diagnostics
 * @param {string} frame
 * @returns {TransformError}
 */
export function transformError(file, diagnostics, frame) {
  const lines = diagnostics.map((at) => `${file}:${at.line}:${at.column}: ${at.message}`);
  const [{ code, line, column }] = diagnostics;
  const error = Object.assign(new Error(lines.join("\n")), { file, code, line, column });
  // Not enumerable, so that an uncaught error does not print everything three times.
  const details = { frame: { value: frame, writable: true }, diagnostics: { value: diagnostics } };
  return /** @type {TransformError} */ (Object.defineProperties(error, details));
}

/**
 * UTF-8 cannot carry half a surrogate pair, and the encoder would silently replace it.
 *
 * @param {string} file
 * @param {Location} place
 */
export function loneSurrogateError(file, place) {
  const message = "the text holds half of a surrogate pair; write it as a \\u escape";
  return transformError(file, [{ code: "syntax", message, ...place, cause: null, help: null }], "");
}

/**
 * Running out of memory aborts, which is `unreachable`. Every other trap is one of two stacks.
 *
 * @param {unknown} trap
 */
export function isOverflow(trap) {
  return !/unreachable/i.test(String(trap));
}

/**
 * @param {string} file
 * @param {unknown} trap
 */
export function trapError(file, trap) {
  const [code, limit] = isOverflow(trap)
    ? ["too-deep", "nested too deeply"]
    : ["too-large", "too large"];
  const message = `the file is ${limit} for tailloop's WebAssembly build (${trap})`;
  const diagnostic = { code, message, line: 1, column: 1, cause: null, help: null };
  return Object.assign(transformError(file, [diagnostic], ""), { cause: trap });
}
