import { join } from "node:path";

export const PLAYGROUND = join(import.meta.dirname, "..");
export const ROOT = join(PLAYGROUND, "..");

/** The built site: static files, which work from any folder of any web server. */
export const SITE = join(ROOT, "target/playground");
