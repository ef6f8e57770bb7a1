module.exports = require("../src/bun/index.js");
