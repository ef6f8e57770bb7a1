import { plugins } from "./factory.js";

/** @type {typeof import("../../types/webpack.js").default} */
const tailloop = plugins.webpack;

export { tailloop as default, tailloop as "module.exports" };
