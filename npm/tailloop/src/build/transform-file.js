// How a build treats one file, in a bundler or in Node's loader.

import { loaded, transform } from "../api/node.js";

/** @import { Mode, SourceMap, TransformError } from "../../types/index.js" */

export const NODE_MODULES = /(?:^|[\\/])node_modules[\\/]/;

const UNPARSED = new Set(["syntax", "too-deep", "too-large"]);

/** The markers that fail the build if they cannot be honoured. */
export const PROMISE = /@(?:tailrec|stacksafe)/i;

/**
 * Gives the new code, or nothing if the file stays as it is. A file that cannot be parsed may be
 * in a dialect that the build knows, such as Flow, so it stays unless a marker asks for more.
 *
 * @param {string} source
 * @param {{ filename: string, mode?: Mode, warn: (message: string) => void }} options
 * @returns {{ code: string, map: SourceMap } | undefined}
 * @throws {TransformError}
 */
export function transformFile(source, { filename, mode, warn }) {
  if (mode === "annotated" && !PROMISE.test(source)) return;
  try {
    const { code, map } = transform(source, { filename, mode, sourceMap: "changed" });
    return map ? { code, map } : undefined;
  } catch (error) {
    if (!isTransformError(error) || !isUnparsed(error)) throw error;
    if (loaded().ask("seemsMarked", source).answer) throw error;
    const [first] = error.message.split("\n", 1);
    warn(`left as it is, since it cannot be parsed: ${first}`);
  }
}

/**
 * @param {unknown} error
 * @returns {error is TransformError}
 */
export function isTransformError(error) {
  return error instanceof Error && "diagnostics" in error;
}

/** @param {TransformError} error */
export function isUnparsed(error) {
  return UNPARSED.has(error.code);
}

/**
 * For hosts that show only an error's message.
 *
 * @param {TransformError} error
 */
export function messageWithFrame({ message, frame }) {
  return frame ? `${message}\n\n${frame}\n` : message;
}
