// The package's entry in browsers and workers, where the module has to be fetched.

import { createApi } from "./api/index.js";

export const { explain, init, transform } = createApi({
  loadLater: () => new URL("../tailloop.wasm", import.meta.url),
  loadNow() {
    throw new Error("tailloop: await init() before the first transform()");
  },
});
