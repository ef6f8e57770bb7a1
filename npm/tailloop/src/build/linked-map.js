// Node and esbuild follow a file's last `sourceMappingURL` comment, and ours would hide an older one.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import remapping from "@jridgewell/remapping";

/** @import { SourceMap } from "../../types/index.js" */

const LINK = /\/\/[#@] sourceMappingURL=(\S+)\s*$/;

/**
 * Extends `map` back through the map that its source links to, if there is one.
 *
 * @param {SourceMap} map
 * @param {string} path
 * @returns {SourceMap} with URLs for sources
 */
export function followLinkedMap(map, path) {
  const file = pathToFileURL(path);
  const own = { ...map, sources: [file.href] };
  const link = LINK.exec(map.sourcesContent[0])?.[1];
  if (!link) return own;
  try {
    const url = new URL(link, file);
    const inline = url.protocol === "data:";
    const text = inline ? decodeDataUrl(link) : readFileSync(url, "utf8");
    const combined = remapping(own, (_, context) => {
      if (context.depth > 1) return null;
      // The linked map's sources are relative to where it is.
      context.source = (inline ? file : url).href;
      return text;
    });
    return /** @type {SourceMap} */ ({ ...combined });
  } catch {
    // Published files often link to a map that was left out. The hosts carry on too.
    return own;
  }
}

/** @param {string} url */
function decodeDataUrl(url) {
  const data = url.slice(url.indexOf(",") + 1);
  return url.includes(";base64,") ? Buffer.from(data, "base64").toString() : decodeURIComponent(data);
}
