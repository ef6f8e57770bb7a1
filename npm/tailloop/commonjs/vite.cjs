module.exports = require("../src/bundlers/vite.js");
