// `node --require tailloop/register app.js`. Node repeats the flag on the thread of its hooks, where
// some versions cannot `require` a module that has imports.

if (!require("node:worker_threads").isInternalThread) require("../src/register/index.js");
