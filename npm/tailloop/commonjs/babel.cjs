module.exports = require("../src/babel/index.js");
