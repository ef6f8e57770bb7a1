import { plugins } from "./factory.js";

/** @type {typeof import("../../types/rollup.js").default} */
const tailloop = plugins.rollup;

export { tailloop as default, tailloop as "module.exports" };
