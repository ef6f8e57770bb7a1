// The one plugin behind all six bundlers.

import { createFilter } from "@rollup/pluginutils";
import { createUnplugin } from "unplugin";

import { checkOptions, MODES } from "../api/options.js";
import { followLinkedMap } from "../build/linked-map.js";
import {
  isTransformError,
  messageWithFrame,
  NODE_MODULES,
  transformFile,
} from "../build/transform-file.js";
import { COMPONENT, placeInComponent } from "./components.js";

/** @import { UnpluginBuildContext, UnpluginContext, UnpluginOptions } from "unplugin" */
/** @import { PluginOptions, TransformError } from "../../types/index.js" */

const SCRIPT_PATH = /\.[cm]?[jt]sx?$/;
/** Also an embedded script, whose language ends its query: `App.vue?vue&type=script&lang.ts`. */
const SCRIPT_ID = /\.[cm]?[jt]sx?(?:\?|$)/;

/** @type {import("unplugin").UnpluginFactory<PluginOptions | undefined>} */
function factory(options = {}, { framework }) {
  checkOptions(options, { include: "any", exclude: "any", mode: MODES });
  const { include, exclude, mode } = options;
  const isWanted = createFilter(include, exclude);
  const skipsPackages = exclude === undefined && !String(include).includes("node_modules");
  const skipped = skipsPackages ? [NODE_MODULES] : [];

  /**
   * @this {UnpluginBuildContext & UnpluginContext}
   * @param {string} source
   * @param {string} id
   */
  function handler(source, id) {
    const [path] = id.split("?", 1);
    if (!isWanted(path) || isAsset(this)) return;
    const filename = SCRIPT_PATH.test(id) && !SCRIPT_PATH.test(path) ? id : path;
    try {
      const result = transformFile(source, { filename, mode, warn: (text) => this.warn(text) });
      if (result && framework === "esbuild") result.map = followLinkedMap(result.map, path);
      return result;
    } catch (error) {
      if (!isTransformError(error)) throw error;
      fail(this, framework, COMPONENT.test(path) ? (placeInComponent(path) ?? error) : error);
    }
  }

  // Before the TypeScript and JSX compilers, which drop comments and so markers. Rollup and Rolldown
  // go by `order`, the others by `enforce`.
  const first = { order: "pre", filter: { id: { include: SCRIPT_ID, exclude: skipped } }, handler };
  /** @type {UnpluginOptions} */
  const scripts = {
    name: "tailloop",
    enforce: "pre",
    transform: first,
    // Vite builds workers with a list of plugins of their own.
    vite: { config: () => ({ worker: { plugins: () => plugins.vite(options) } }) },
    // "default" is the loader that the user's configuration gives the extension.
    esbuild: { onLoadFilter: SCRIPT_PATH, loader: "default" },
  };
  if (framework !== "vite") return scripts;

  /** @type {UnpluginOptions} */
  const components = {
    name: "tailloop:components",
    // Once compiled, because a template can reassign a function of its script.
    enforce: "post",
    transform: { filter: { id: { include: COMPONENT, exclude: skipped } }, handler },
  };
  return [scripts, components];
}

/**
 * webpack and Rspack also run loaders on a script that is imported as text or as a URL.
 *
 * @param {UnpluginBuildContext} context
 */
function isAsset(context) {
  const host = context.getNativeBuildContext?.();
  return host && "loaderContext" in host && host.loaderContext?._module?.type.startsWith("asset");
}

/**
 * @param {UnpluginContext} context
 * @param {string} framework
 * @param {TransformError} error
 */
function fail(context, framework, error) {
  const { message, file, line, column, frame } = error;
  switch (framework) {
    case "webpack":
    case "rspack":
      // Their `context.error` would let the module through. `hideStack` keeps the report short.
      throw Object.assign(new Error(messageWithFrame(error)), { hideStack: true, stack: "" });
    case "esbuild":
      // Given `loc`, it would add a second, empty frame.
      return context.error(messageWithFrame(error));
    default: {
      const loc = { file, line, column: column - 1 };
      return context.error(Object.assign(new Error(message), { loc, frame }));
    }
  }
}

/** @type {Record<"vite" | "rollup" | "rolldown" | "webpack" | "rspack" | "esbuild", any>} */
export const plugins = createUnplugin(factory);
