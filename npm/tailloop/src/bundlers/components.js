// Vue and Svelte components.

import { readFileSync } from "node:fs";

import { isTransformError, isUnparsed } from "../build/transform-file.js";
import { transform } from "../node.js";

/** A whole component, as opposed to a part such as `App.vue?vue&type=style`. */
export const COMPONENT = /\.(?:vue|svelte)(?:$|\?(?!.*\btype=))/;

const SCRIPT_BLOCK = /(<script\b(?:"[^"]*"|'[^']*'|[^"'>])*>)(.*?)<\/script>/gs;

/**
 * An error in a compiled component has the compiled code's lines, and builds often make no source
 * map. This finds the same error in the component as it was written.
 *
 * @param {string} path
 * @returns {import("../../types/index.js").TransformError | undefined}
 */
export function placeInComponent(path) {
  const text = readFileSync(path, "utf8");
  for (const { 1: tag, 2: script, index } of text.matchAll(SCRIPT_BLOCK)) {
    const padding = text.slice(0, index + tag.length).replace(/[^\r\n]/g, " ");
    const filename = `${path}.${/\blang=["']?(tsx?)/.exec(tag)?.[1] ?? "js"}`;
    try {
      transform(padding + script, { filename });
    } catch (error) {
      if (!isTransformError(error) || isUnparsed(error)) continue;
      const [message, frame] = [error.message, error.frame].map((part) =>
        part.replaceAll(filename, () => path),
      );
      return Object.assign(error, { file: path, message, frame });
    }
  }
}
