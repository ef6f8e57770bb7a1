import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const MANIFEST = fileURLToPath(new URL("../../package.json", import.meta.url));

/** @type {string} for the hosts' caches, which must not outlive an upgrade */
export const VERSION = JSON.parse(readFileSync(MANIFEST, "utf8")).version;
