import { createRequire } from "node:module";

/** Loads one of the playground's packages. */
export const library = createRequire(new URL("../../../playground/package.json", import.meta.url));
