module.exports = require("../src/bundlers/esbuild.js");
