// Node's hooks for `import`.

import { fileURLToPath } from "node:url";

import { readWritten } from "../loaded/written.js";
import { endOverlays, overlay } from "./overlay.js";
import { rewrite } from "./rewrite.js";

/** @import { LoadFnOutput, LoadHook, LoadHookContext, LoadHookSync } from "node:module" */

const NEEDS_COMPILER = /\.(?:[cm]?ts|[jt]sx)$/;

/** @type {(...hook: Parameters<LoadHook>) => Promise<LoadFnOutput>} */
export const load = async (url, context, next) => {
  if (!url.startsWith("file:")) return next(url, context);
  const path = pathOf(url);
  // Only loaders run on this thread, so the overlay need not end.
  if (context.format === "commonjs") overlay(path);
  const loaded = await next(url, context);
  const retry = contextForRetry(loaded, path, context);
  return rewriteLoaded(retry ? await next(url, retry) : loaded, path);
};

/** @type {LoadHookSync} */
export const loadSync = (url, context, next) => {
  // What is required goes on to ./commonjs.js.
  const isImported = [...context.conditions].includes("import");
  if (!url.startsWith("file:") || !isImported) return next(url, context);
  const path = pathOf(url);
  if (context.format === "commonjs" && NEEDS_COMPILER.test(path)) {
    overlay(path);
    queueMicrotask(endOverlays);
  }
  const loaded = next(url, context);
  const retry = contextForRetry(loaded, path, context);
  return rewriteLoaded(retry ? next(url, retry) : loaded, path);
};

/**
 * tsx keeps notes in a query, which it may escape into the path.
 *
 * @param {string} url
 */
function pathOf(url) {
  return fileURLToPath(url).replace(/\?[^/]*$/, "");
}

/**
 * If tsx came first and has hidden functions in `__name(…)`, it gets a second turn. Node's own step
 * then hands it this source in place of the file's.
 *
 * @param {LoadFnOutput} loaded
 * @param {string} path
 * @param {LoadHookContext} context
 */
function contextForRetry({ format, source: compiled }, path, context) {
  if (format !== "module" || typeof compiled !== "string" || !compiled.includes("__name(")) return;
  const source = rewrite(readWritten(path), path);
  return source && { ...context, source };
}

/**
 * @param {LoadFnOutput} loaded
 * @param {string} path
 * @returns {LoadFnOutput}
 */
function rewriteLoaded(loaded, path) {
  const { format, source } = loaded;
  if (!source || !/^(?:module|commonjs|typescript)/.test(format ?? "")) return loaded;
  const text = typeof source === "string" ? source : new TextDecoder().decode(source);
  const rewritten = rewrite(text, path);
  return rewritten ? { ...loaded, source: rewritten } : loaded;
}
