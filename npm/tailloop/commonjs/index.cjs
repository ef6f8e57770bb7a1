module.exports = require("../src/node.js");
