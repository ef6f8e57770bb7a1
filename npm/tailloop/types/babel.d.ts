import type { Mode } from "./index.js";

/** The Babel plugin, which Babel itself calls: `plugins: [["module:tailloop/babel", { mode }]]`. */
declare function tailloop(
  babel: any,
  options?: { mode?: Mode | undefined },
): { name: string; visitor: {}; pre(file: any): void; post(file: any): void };

export { tailloop as default, tailloop as "module.exports" };
