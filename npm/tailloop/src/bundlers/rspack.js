import { plugins } from "./factory.js";

/** @type {typeof import("../../types/rspack.js").default} */
const tailloop = plugins.rspack;

export { tailloop as default, tailloop as "module.exports" };
