// `node --import tailloop/register app.js`

import Module from "node:module";

import { loadSync, rewrite } from "./hooks.js";

process.setSourceMapsEnabled(true);

if (Module.registerHooks) {
  Module.registerHooks({ load: loadSync });
} else {
  // Before Node 22.15 the hooks run on a thread of their own and do not see `require`.
  Module.register("./hooks.js", import.meta.url);

  const prototype = /** @type {any} */ (Module.prototype);
  const compile = prototype._compile;
  /** @type {(source: string, path: string, ...rest: unknown[]) => unknown} */
  prototype._compile = function (source, path, ...rest) {
    return compile.call(this, rewrite(source, path) ?? source, path, ...rest);
  };
}
