// `node --import tailloop/register app.js`

import Module from "node:module";

import { hookCommonJs } from "./commonjs.js";
import { correctCoverageAtExit } from "./coverage.js";
import { loadSync } from "./hooks.js";

/**
 * The first release of each line whose synchronous hooks leave `require` whole and work beside
 * asynchronous ones. Nothing short of loading a module through them would tell.
 *
 * @type {Record<string, string>}
 */
const SOUND_SINCE = { 22: "22.22.3", 24: "24.11.1" };

const { node } = process.versions;
const soundSince = SOUND_SINCE[parseInt(node)] ?? "25.1.0";

process.setSourceMapsEnabled(true);

if (isAtLeast(node, soundSince)) Module.registerHooks({ load: loadSync });
else Module.register("./hooks.js", import.meta.url);

hookCommonJs();
correctCoverageAtExit();

/** @param {string[]} versions */
function isAtLeast(...versions) {
  const [own, other] = versions.map((version) =>
    version.replace(/\d+/g, (n) => n.padStart(3, "0")),
  );
  return own >= other;
}
