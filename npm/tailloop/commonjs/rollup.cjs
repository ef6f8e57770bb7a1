module.exports = require("../src/bundlers/rollup.js");
