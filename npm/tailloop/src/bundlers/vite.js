import { plugins } from "./factory.js";

/** @type {typeof import("../../types/vite.js").default} */
const tailloop = plugins.vite;

export { tailloop as default, tailloop as "module.exports" };
