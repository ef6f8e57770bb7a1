import type { PluginOptions } from "./index.js";

/** The Rspack plugin. */
declare function tailloop(options?: PluginOptions): { apply(compiler: any): void };

export { tailloop as default, tailloop as "module.exports" };
