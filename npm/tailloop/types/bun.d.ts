import type { PluginOptions } from "./index.js";

/** The plugin for `Bun.build` and `Bun.plugin`. */
declare function tailloop(options?: PluginOptions): { name: string; setup(build: any): void };

export { tailloop as default, tailloop as "module.exports" };
