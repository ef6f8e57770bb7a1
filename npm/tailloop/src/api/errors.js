// What the package throws.

/** @import { Diagnostic, TransformError } from "../../types/index.js" */

/**
 * Throws for an unknown option or a value of the wrong kind.
 *
 * @param {object} options
 * @param {Record<string, "string" | "boolean" | "any">} types
 */
export function checkOptions(options, types) {
  if (typeof options !== "object" || options === null) {
    throw new TypeError("tailloop: the options must be an object");
  }
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(types, key)) {
      const known = Object.keys(types).join(", ");
      throw new TypeError(`tailloop: unknown option "${key}"; the options are ${known}`);
    }
    if (value === undefined || types[key] === "any") continue;
    if (typeof value !== types[key]) {
      throw new TypeError(`tailloop: the option "${key}" must be a ${types[key]}`);
    }
    if (key === "mode" && value !== "all" && value !== "annotated") {
      throw new TypeError(`tailloop: unknown mode "${value}"; the modes are all, annotated`);
    }
  }
}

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
