// The plugins for Rollup, Rolldown and Vite, which share an interface.

import { isTransformError } from "../build/transform-file.js";
import { transformLoaded } from "../loaded/transform-loaded.js";
import { readOptions } from "./options.js";
import { Originals } from "./quoted.js";

/** @import { Looped } from "../coverage/copies.js" */

/**
 * @typedef {{ warn(message: string): void, error(error: Error): never }} Context
 * @typedef {(this: Context, code: string, id: string, meta?: { moduleType?: string }) => unknown} Handler
 */

/** Also an embedded script, whose language ends its query: `App.vue?vue&type=script&lang.ts`. */
const SCRIPT_ID = /\.[cm]?[jt]sx?(?:[?#]|$)/;
/** A whole component, as opposed to its text or a part such as `App.vue?vue&type=style`. */
const COMPONENT_ID = /\.(?:vue|svelte|astro)(?:$|\?(?!.*\b(?:type=|raw\b|url\b)))/;
/** A folder's name may hold a `#`, so a fragment is what follows the extension. */
const PARTS = /^(?<path>[^?]*?)(?<query>\?[^#]*)?(?:(?<=\.\w+|\?.*)#[^/\\]*)?$/;
/** Of Rolldown's module types. The others are data, such as `text`. */
const CODE = /^[jt]sx?$/;

/**
 * @param {import("../../types/index.js").PluginOptions} [options]
 * @param {object} [host] what a tool on top of the bundler needs otherwise
 * @param {(path: string) => boolean} [host.applies] narrows the user's choice of files
 * @param {boolean} [host.afterCompilers] leaves TypeScript and JSX to be compiled first
 * @param {(looped: Looped) => Looped} [host.finish]
 */
export function rollupLike(
  options,
  { applies = () => true, afterCompilers, finish = (it) => it } = {},
) {
  const { mode, skipped, isWanted } = readOptions(options);
  const originals = new Originals();

  /**
   * @param {Context} context
   * @param {string} code
   * @param {string} id
   */
  function loop(context, code, id) {
    const { path, query } = PARTS.exec(id)?.groups ?? { path: id };
    if (!isWanted(path) || !applies(path)) return;
    try {
      const looped = transformLoaded(code, {
        path,
        query,
        mode,
        warn: (text) => context.warn(text),
      });
      return looped && finish(looped);
    } catch (error) {
      if (!isTransformError(error)) throw error;
      const { message, file, line, column, frame } = error;
      context.error(
        Object.assign(new Error(message), { loc: { file, line, column: column - 1 }, frame }),
      );
    }
  }

  /**
   * Vite orders plugins by `enforce`, and all three order hooks by `order`.
   *
   * @param {string} name
   * @param {"pre" | "post" | undefined} order
   * @param {RegExp} include
   * @param {Handler} transform
   */
  function plugin(name, order, include, transform) {
    const filter = { id: { include, exclude: skipped } };
    /** @type {Handler} */
    function handler(code, id, meta) {
      // Older hosts do not know filters.
      if (!include.test(id) || !CODE.test(meta?.moduleType ?? "js")) return;
      return transform.call(this, code, id);
    }
    return { name, enforce: order, transform: { order, filter, handler } };
  }

  return [
    // Before the TypeScript and JSX compilers, which may lower a function past recognition.
    plugin("tailloop", afterCompilers ? undefined : "pre", SCRIPT_ID, function (code, id) {
      const result = loop(this, code, id);
      originals.keep(id, code, result?.code);
      return result;
    }),
    // Once compiled, because a template can reassign a function of its script.
    plugin("tailloop:components", "post", COMPONENT_ID, function (code, id) {
      return loop(this, code, id);
    }),
    plugin("tailloop:text", "post", SCRIPT_ID, (code, id) => {
      const restored = originals.restore(id, code);
      return restored && { code: restored, map: { mappings: "" } };
    }),
  ];
}
