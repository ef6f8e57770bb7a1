module.exports = require("../src/bundlers/rspack.js");
