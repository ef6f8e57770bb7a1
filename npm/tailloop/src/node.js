// The package's entry in Node.

export { explain, init, transform } from "./api/node.js";
