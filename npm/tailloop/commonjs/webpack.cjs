module.exports = require("../src/bundlers/webpack.js");
