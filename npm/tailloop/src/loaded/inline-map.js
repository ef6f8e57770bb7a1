import { followLinkedMap } from "../build/linked-map.js";

/**
 * For Node and esbuild, which take a map only as a comment.
 *
 * @param {{ code: string, map: import("../../types/index.js").SourceMap }} result
 * @param {string} path
 * @param {object} fields to add to the map
 */
export function withInlineMap({ code, map }, path, fields = {}) {
  const json = JSON.stringify({ ...followLinkedMap(map, path), ...fields });
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(json).toString("base64")}`;
}
