import { rollupLike } from "./rollup-like.js";

/** @type {typeof import("../../types/rolldown.js").default} */
const tailloop = (options) => rollupLike(options);

export { tailloop as default, tailloop as "module.exports" };
