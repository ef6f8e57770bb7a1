// The options that all the plugins take, and the files that they choose.

import { createFilter } from "@rollup/pluginutils";

import { checkOptions, MODES } from "../api/options.js";
import { NODE_MODULES } from "../build/transform-file.js";

/** @param {import("../../types/index.js").PluginOptions} options */
export function readOptions(options = {}) {
  checkOptions(options, { include: "any", exclude: "any", mode: MODES });
  const { include, exclude, mode = "all" } = options;
  const matches = createFilter(include, exclude);
  const skipsPackages = exclude === undefined && !String(include).includes("node_modules");
  const skipped = skipsPackages ? [NODE_MODULES] : [];
  /** @param {string} path */
  const isWanted = (path) => matches(path) && !skipped.some((pattern) => pattern.test(path));
  return { mode, skipped, isWanted };
}
