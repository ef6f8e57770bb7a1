// Loops a module as a host has loaded it. A compiler may have come first, so the file itself says
// which functions are marked, and where an error is.

import { transformError } from "../api/errors.js";
import { markerSites, transform } from "../api/node.js";
import { isTransformError, isUnparsed, PROMISE, transformFile } from "../build/transform-file.js";
import { insert, pairMarkers, unshift } from "./markers.js";
import { COMPONENT, markedScripts, renamed, SCRIPT } from "./written.js";

/** @import { Mode } from "../../types/index.js" */
/** @import { MarkerSite } from "../api/binding.js" */
/** @import { Script } from "./written.js" */

/** One of these names is in every function that tailloop rewrites. */
const LOOPED = /\b_(?:again|function|drive|delegate)\d*\b/;

/**
 * @param {string} code
 * @param {object} options
 * @param {string} options.path
 * @param {string} [options.query] with its `?`
 * @param {string} [options.filename] picks the language of `code`, if the path does not
 * @param {Mode} [options.mode]
 * @param {(message: string) => void} options.warn
 * @returns {ReturnType<typeof transformFile>}
 */
export function transformLoaded(code, { path, query = "", filename, mode, warn }) {
  const isComponent = COMPONENT.test(path);
  // A component's script has its language at the end: `App.vue?vue&type=script&lang.ts`.
  filename ??= SCRIPT.test(path) ? path : path + query;
  const options = { filename, mode, warn };
  // With a query, as in `?url` or `?worker`, the module is often not the file's code at all.
  const scripts = query && !isComponent ? [] : markedScripts(path, query);
  if (scripts.every(({ source }) => source === code)) return transformFile(code, options);

  const written = scripts.flatMap((script) => sitesAsWritten(script, code, path));
  const compiled = written.length > 0 ? markerSites(code, filename) : [];
  const { insertions, unpaired } = pairMarkers(written, compiled);
  // A component becomes several modules, and a template is text that may hold any name.
  const isHere = (/** @type {MarkerSite} */ { name }) =>
    isComponent ? compiled.some((it) => it.name === name) : seemsToRecurse(code, name);
  const lost = !LOOPED.test(code) && unpaired.find(isHere);
  if (lost) throw lostMarkerError(path, lost);

  const result = transformFile(insert(code, insertions), options);
  if (!result) return;
  const mappings = unshift(result.map.mappings, insertions);
  return { code: result.code, map: { ...result.map, sourcesContent: [code], mappings } };
}

/**
 * @param {Script} script
 * @param {string} code what it was compiled to
 * @param {string} path
 */
function sitesAsWritten({ source, filename }, code, path) {
  try {
    // In a dialect such as Flow, markers can be read only if the compiler has kept them.
    if (!PROMISE.test(code)) transformFile(source, { filename, warn() {} });
  } catch (error) {
    throw renamed(error, path);
  }
  try {
    // Otherwise a broken marker has thrown above.
    if (PROMISE.test(code)) transform(source, { filename });
    return markerSites(source, filename);
  } catch (error) {
    if (isTransformError(error) && isUnparsed(error)) return [];
    throw renamed(error, path);
  }
}

/**
 * Tells a function that a compiler has disguised from one that a stub has replaced.
 *
 * @param {string} code
 * @param {string} name
 */
function seemsToRecurse(code, name) {
  return code.includes(`${name}(`) && code.split(name).length > 2;
}

/**
 * @param {string} path
 * @param {MarkerSite} lost
 */
function lostMarkerError(path, { name, marker, line, column }) {
  const message = `\`${name}\` is marked ${marker}, but another compiler has changed it beyond recognition; run tailloop before that compiler`;
  const diagnostic = { code: "marker-lost", message, line, column, cause: null, help: null };
  return transformError(path, [diagnostic], "");
}
