// What the package throws for a file.

/** @import { Diagnostic, TransformError } from "../../types/index.js" */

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
 * @param {string} source
 */
export function loneSurrogateError(file, source) {
  const lines = source.slice(0, source.search(/\p{Surrogate}/u)).split(/\r\n?|\n/);
  const place = { line: lines.length, column: lines[lines.length - 1].length + 1 };
  const message = "the text holds half of a surrogate pair; write it as a \\u escape";
  return transformError(file, [{ code: "syntax", message, ...place, cause: null, help: null }], "");
}

/**
 * @param {string} file
 * @param {unknown} trap
 */
export function trapError(file, trap) {
  // Running out of memory aborts, which is `unreachable`. Every other trap is one of two stacks.
  const [code, limit] = /unreachable/i.test(String(trap))
    ? ["too-large", "too large"]
    : ["too-deep", "nested too deeply"];
  const message = `the file is ${limit} for tailloop's WebAssembly build (${trap})`;
  const diagnostic = { code, message, line: 1, column: 1, cause: null, help: null };
  return Object.assign(transformError(file, [diagnostic], ""), { cause: trap });
}
