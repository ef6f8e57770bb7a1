// The plugin for Bun's bundler and its runtime. To preload this module is to add it to the runtime.

import { SCRIPT } from "../loaded/written.js";
import { Files } from "./files.js";
import { addToRuntime } from "./runtime.js";

/** @import { Builder } from "./runtime.js" */

const CODE_LOADER = /^[jt]sx?$/;

/** @type {typeof import("../../types/bun.js").default} */
const tailloop = (options) => {
  const files = new Files(options);
  return {
    name: "tailloop",
    setup(/** @type {Builder} */ build) {
      if (!build.config) return addToRuntime(build, files);
      build.onLoad({ filter: SCRIPT, namespace: "file" }, ({ path, loader = "js" }) => {
        const contents = CODE_LOADER.test(loader) ? files.looped(path) : undefined;
        return contents === undefined ? undefined : { contents, loader };
      });
    },
  };
};

Object(globalThis).Bun?.plugin({
  name: "tailloop",
  setup: (/** @type {Builder} */ build) => addToRuntime(build, new Files(), { isDefault: true }),
});

export { tailloop as default, tailloop as "module.exports" };
