import { readFile } from "node:fs/promises";

import { isTransformError, messageWithFrame, transformFile } from "../build/transform-file.js";
import { withInlineMap } from "../loaded/inline-map.js";
import { SCRIPT } from "../loaded/written.js";
import { readOptions } from "./options.js";

const CODE_LOADER = /^(?:[jt]sx?|default)$/;

/** @type {typeof import("../../types/esbuild.js").default} */
const tailloop = (options) => {
  const { mode, isWanted } = readOptions(options);
  return {
    name: "tailloop",
    setup({ initialOptions, onLoad, onEnd }) {
      // Any reply from `onLoad` would take the file from later plugins, so warnings wait.
      /** @type {{ text: string }[]} */
      const warnings = [];
      const warn = (/** @type {string} */ text) => void warnings.push({ text });
      onEnd(() => ({ warnings: warnings.splice(0) }));

      /** @param {{ path: string, with?: { type?: string } }} file */
      async function load({ path, with: attributes }) {
        if (!isWanted(path) || attributes?.type) return;
        if (!CODE_LOADER.test(loaderOf(path, initialOptions.loader))) return;
        // A later plugin may load a file that is not on the disk.
        const source = await readFile(path, "utf8").catch(() => "");
        try {
          const result = transformFile(source, { filename: path, mode, warn });
          return result && { contents: withInlineMap(result, path), loader: "default" };
        } catch (error) {
          if (!isTransformError(error)) throw error;
          return { errors: [{ text: messageWithFrame(error) }] };
        }
      }
      onLoad({ filter: SCRIPT, namespace: "file" }, load);
    },
  };
};

/**
 * As in esbuild, the longest extension wins: `.txt.js` over `.js`.
 *
 * @param {string} path
 * @param {Record<string, string>} loaders
 */
function loaderOf(path, loaders = {}) {
  const extensions = Object.keys(loaders).filter((extension) => path.endsWith(extension));
  return loaders[extensions.sort((a, b) => b.length - a.length)[0]] ?? "default";
}

export { tailloop as default, tailloop as "module.exports" };
