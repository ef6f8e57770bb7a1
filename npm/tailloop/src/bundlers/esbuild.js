import { extname } from "node:path";

import { plugins } from "./factory.js";

const CODE_LOADER = /^(?:[jt]sx?|default)$/;

/** @type {typeof import("../../types/esbuild.js").default} */
const tailloop = (options) => {
  const { name, setup } = plugins.esbuild(options);
  return { name, setup: (build) => setup({ ...build, onLoad: onLoadOfCode(build) }) };
};

/**
 * unplugin would load every path that looks like a script: also one that belongs to another
 * plugin's namespace, and one that is imported as text or copied.
 *
 * @param {any} build
 */
function onLoadOfCode({ onLoad, initialOptions }) {
  /** @typedef {{ path: string, with?: { type?: string } }} File */
  /** @param {File} file */
  const isCode = (file) =>
    !file.with?.type && CODE_LOADER.test(initialOptions.loader?.[extname(file.path)] ?? "default");

  return (/** @type {object} */ options, /** @type {(file: File) => unknown} */ load) =>
    onLoad({ ...options, namespace: "file" }, (/** @type {File} */ file) =>
      isCode(file) ? load(file) : undefined,
    );
}

export { tailloop as default, tailloop as "module.exports" };
