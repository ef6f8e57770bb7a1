// The loader for webpack and Rspack. It may run in a worker, where only its options reach it.

import remapping from "@jridgewell/remapping";

import { isTransformError, messageWithFrame } from "../build/transform-file.js";
import { transformLoaded } from "../loaded/transform-loaded.js";
import { SCRIPT } from "../loaded/written.js";
import { Originals } from "./quoted.js";

/**
 * @typedef {{ step: "script" | "component" | "text", mode: import("../../types/index.js").Mode }} Options
 *
 * @typedef {object} Context
 * @property {() => Options} getOptions
 * @property {string} resourcePath
 * @property {string} resourceQuery
 * @property {{ path: string }[]} loaders
 * @property {{ type: string }} [_module]
 * @property {boolean} [sourceMap]
 * @property {(warning: Error) => void} emitWarning
 * @property {(error: null, content: string | Buffer, map?: unknown, meta?: unknown) => void} callback
 */

/** These copy a file's bytes, or encode them so that nothing could put the original back. */
const DATA_LOADER = /[\\/](?:raw|file|url|arraybuffer|base64-inline)-loader[\\/]/;
/** A part of a component that is no script, such as `App.vue?vue&type=style`. */
const OTHER_PART = /^\?(?:vue|svelte)&type=(?!script)/;

const originals = new Originals();

/** So that a file that is not looped keeps its bytes. */
export const raw = true;

/**
 * @this {Context}
 * @param {Buffer} content
 * @param {any} map
 * @param {unknown} meta
 */
export default function tailloopLoader(content, map, meta) {
  const result = isCode(this) && runStep(this, new TextDecoder().decode(content), map);
  if (result) this.callback(null, result.code, result.map);
  else this.callback(null, content, map, meta);
}

/** @param {Context} context */
function isCode({ _module, loaders, resourceQuery }) {
  const isData =
    _module?.type.startsWith("asset") || loaders.some(({ path }) => DATA_LOADER.test(path));
  return !isData && !OTHER_PART.test(resourceQuery);
}

/**
 * @param {Context} context
 * @param {string} code
 * @param {any} earlierMap
 * @returns {{ code: string, map?: unknown } | undefined}
 */
function runStep(context, code, earlierMap) {
  const { step, mode } = context.getOptions();
  const id = `${mode} ${context.resourcePath}`;
  if (step === "text") {
    const restored = originals.restore(id, code);
    return restored ? { code: restored } : undefined;
  }
  // vue-loader lends the rules for scripts to the parts of a component.
  if (step === "script" && !SCRIPT.test(context.resourcePath)) return;
  const result = loop(context, code, mode);
  originals.keep(id, code, result?.code);
  if (!result) return;
  if (context.sourceMap === false) return { code: result.code };
  return {
    code: result.code,
    map: earlierMap ? remapping([result.map, earlierMap], () => null) : result.map,
  };
}

/**
 * @param {Context} context
 * @param {string} code
 * @param {Options["mode"]} mode
 */
function loop(context, code, mode) {
  const { resourcePath: path, resourceQuery: query } = context;
  try {
    return transformLoaded(code, {
      path,
      query,
      mode,
      warn: (text) => context.emitWarning(brief(text)),
    });
  } catch (error) {
    throw isTransformError(error) ? brief(messageWithFrame(error)) : error;
  }
}

/**
 * An error that the host shows without our stack.
 *
 * @param {string} message
 */
function brief(message) {
  return Object.assign(new Error(message), { hideStack: true, stack: "" });
}
