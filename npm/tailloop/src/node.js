// The package's entry in Node, where the module is read on first use.

import { createApi } from "./api/index.js";

export const { init, transform } = createApi({
  loadNow() {
    // An import of node:fs would also load its streams and promises, which is slower than all this.
    const { readFileSync } = process.getBuiltinModule("node:fs");
    return readFileSync(new URL("../tailloop.wasm", import.meta.url));
  },
});
