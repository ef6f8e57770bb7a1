module.exports = require("../src/bundlers/rolldown.js");
