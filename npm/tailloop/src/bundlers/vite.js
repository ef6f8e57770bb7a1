import { joinNitro } from "./nuxt.js";
import { rollupLike } from "./rollup-like.js";
import { forVitest } from "./vitest.js";

/** @type {typeof import("../../types/vite.js").default} */
const tailloop = (options) => {
  // Vite builds workers with a list of plugins of their own.
  const workers = {
    name: "tailloop:workers",
    config: () => ({ worker: { plugins: () => rollupLike(options) } }),
  };
  const transforms = process.env.VITEST ? forVitest(options) : rollupLike(options);
  return [...transforms, workers, joinNitro(options)];
};

export { tailloop as default, tailloop as "module.exports" };
