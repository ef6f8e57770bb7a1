// `node --require tailloop/register app.js`. Node repeats the flag on the thread of its hooks, where
// some versions cannot `require` a module that has imports. So this one has none.

const { isInternalThread } = process.getBuiltinModule("node:worker_threads");
const { createRequire } = process.getBuiltinModule("node:module");

if (!isInternalThread) createRequire(import.meta.url)("./index.js");
