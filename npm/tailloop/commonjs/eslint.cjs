module.exports = require("../src/eslint/index.js");
