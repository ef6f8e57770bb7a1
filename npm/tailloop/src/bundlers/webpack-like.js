// The plugin for webpack and Rspack, which adds ./loader.js at each end of a module's loaders.

import { fileURLToPath } from "node:url";
import { inspect } from "node:util";

import { VERSION } from "../build/version.js";
import { COMPONENT, SCRIPT } from "../loaded/written.js";
import { readOptions } from "./options.js";

const loader = fileURLToPath(new URL("loader.js", import.meta.url));

/** @param {import("../../types/index.js").PluginOptions} [options] */
export function webpackLike(options) {
  const { mode, isWanted } = readOptions(options);

  /**
   * Options in a query are part of a module's identity, so two instances cannot be confused.
   *
   * @param {"pre" | "post"} enforce
   * @param {RegExp} kind
   * @param {import("./loader.js").Options["step"]} step
   */
  const rule = (enforce, kind, step) => ({
    enforce,
    resource: (/** @type {string} */ path) => kind.test(path) && isWanted(path),
    use: [`${loader}?step=${step}&mode=${mode}`],
  });

  return {
    /** @param {any} compiler */
    apply({ options: { module, cache, experiments } }) {
      module.rules.unshift(
        rule("pre", SCRIPT, "script"),
        rule("post", COMPONENT, "component"),
        rule("post", SCRIPT, "text"),
      );
      // Rspack 1 has its cache among the experiments.
      for (const store of [cache, experiments?.cache]) {
        if (!/^(?:filesystem|persistent)$/.test(store?.type)) continue;
        store.version = `${store.version ?? ""} tailloop@${VERSION} ${describe(options)}`;
      }
    },
  };
}

/** @param {unknown} options */
function describe(options) {
  return inspect(options, { maxArrayLength: null });
}
