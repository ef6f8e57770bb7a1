// The ESLint plugin, which oxlint runs too.

import { VERSION } from "../build/version.js";
import { noBrokenMarker } from "./no-broken-marker.js";
import { noUnboundedRecursion } from "./no-unbounded-recursion.js";

const plugin = {
  // ESLint's cache notices a new version.
  meta: { name: "tailloop", version: VERSION },
  rules: { "no-broken-marker": noBrokenMarker, "no-unbounded-recursion": noUnboundedRecursion },
};

/** @type {typeof import("../../types/eslint.js").default} */
const tailloop = Object.assign(plugin, {
  configs: {
    recommended: {
      name: "tailloop/recommended",
      plugins: { tailloop: plugin },
      rules: /** @type {const} */ ({ "tailloop/no-broken-marker": "error" }),
    },
  },
});

export { tailloop as default, tailloop as "module.exports" };
