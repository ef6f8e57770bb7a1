// The package's entry in Node.

export { init, transform } from "./api/node.js";
