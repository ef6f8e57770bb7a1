import { plugins } from "./factory.js";

/** @type {typeof import("../../types/rolldown.js").default} */
const tailloop = plugins.rolldown;

export { tailloop as default, tailloop as "module.exports" };
