import type { PluginOptions } from "./index.js";

/** The Rolldown plugin. */
declare function tailloop(options?: PluginOptions): { name: string }[];

export { tailloop as default, tailloop as "module.exports" };
