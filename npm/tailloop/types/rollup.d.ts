import type { PluginOptions } from "./index.js";

/** The Rollup plugin. */
declare function tailloop(options?: PluginOptions): { name: string }[];

export { tailloop as default, tailloop as "module.exports" };
