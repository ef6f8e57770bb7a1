// Node's module hooks.

import { fileURLToPath } from "node:url";

import { followLinkedMap } from "../build/linked-map.js";
import {
  isTransformError,
  messageWithFrame,
  NODE_MODULES,
  transformFile,
} from "../build/transform-file.js";

/** @import { LoadFnOutput, LoadHook, LoadHookSync } from "node:module" */

/** @type {(...hook: Parameters<LoadHook>) => Promise<LoadFnOutput>} */
export const load = async (url, context, next) => rewriteLoaded(url, await next(url, context));

/** @type {LoadHookSync} */
export const loadSync = (url, context, next) => rewriteLoaded(url, next(url, context));

/**
 * @param {string} url
 * @param {LoadFnOutput} loaded
 * @returns {LoadFnOutput}
 */
function rewriteLoaded(url, loaded) {
  const { format, source } = loaded;
  // `require` leaves the format open until it has seen the syntax.
  const isCode = format ? /^(?:module|commonjs|typescript)/.test(format) : !url.endsWith(".json");
  if (!isCode || !source || !url.startsWith("file:")) return loaded;
  const text = typeof source === "string" ? source : new TextDecoder().decode(source);
  const rewritten = rewrite(text, fileURLToPath(url));
  return rewritten ? { ...loaded, source: rewritten } : loaded;
}

/**
 * Gives the new code with an inline source map, or nothing if the file stays as it is.
 *
 * @param {string} source
 * @param {string} path
 */
export function rewrite(source, path) {
  if (NODE_MODULES.test(path)) return;
  try {
    const result = transformFile(source, { filename: path, warn });
    if (!result) return;
    const map = Buffer.from(JSON.stringify(followLinkedMap(result.map, path))).toString("base64");
    return `${result.code}\n//# sourceMappingURL=data:application/json;base64,${map}`;
  } catch (error) {
    throw isTransformError(error) ? new SyntaxError(messageWithFrame(error)) : error;
  }
}

/** @param {string} message */
function warn(message) {
  process.emitWarning(message, "TailloopWarning");
}
