import { webpackLike } from "./webpack-like.js";

/** @type {typeof import("../../types/webpack.js").default} */
const tailloop = webpackLike;

export { tailloop as default, tailloop as "module.exports" };
