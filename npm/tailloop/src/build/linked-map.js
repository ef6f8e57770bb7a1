// Node and esbuild follow a file's last `sourceMappingURL` comment, and ours would hide an older one.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { loaded } from "../api/node.js";

/** @import { SourceMap } from "../../types/index.js" */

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
  const link = loaded().ask("mapLink", map.sourcesContent[0]).answer;
  if (!link) return own;
  try {
    const inline = link.startsWith("data:");
    const url = inline ? file : new URL(link, file);
    const text = inline ? link : readFileSync(url, "utf8");
    const { answer: composed } = loaded().ask("compose", text, map.mappings);
    if (!composed) return own;
    // The linked map's sources are relative to where it is.
    const sources = composed.sources.map((source) => new URL(source, url).href);
    // Given no contents, a host would take the file's own for them.
    const sourcesContent = sources.map((_, index) => composed.sourcesContent?.[index] ?? null);
    return { ...composed, sources, sourcesContent };
  } catch {
    // Published files often link to a map that was left out. The hosts carry on too.
    return own;
  }
}
