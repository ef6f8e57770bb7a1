// Every tool that is called from JavaScript. Each loads, and gives `(source, options) => code`.
import { createRequire } from "node:module";
import { EMPTY_PLUGIN } from "./paths.mjs";

const require = createRequire(import.meta.url);

function swc({ transformSync }, plugin) {
  const jsc = { target: "esnext", ...(plugin && { experimental: { plugins: [[plugin, {}]] } }) };
  const settings = { swcrc: false, configFile: false, isModule: "unknown", inputSourceMap: false, jsc };
  return (source, options) => transformSync(source, { ...settings, ...options }).code;
}

export const TOOLS = {
  async tailloop() {
    const { transform } = await import("tailloop");
    return (source) => transform(source).code;
  },
  swcCore: () => swc(require("@swc/core")),
  swcWasm: () => swc(require("@swc/wasm")),
  swcPlugin: () => swc(require("@swc/core"), require.resolve("swc-plugin-tailloop")),
  emptyPlugin: () => swc(require("@swc/core"), EMPTY_PLUGIN),
  babelPlugin() {
    const { transformSync } = require("@babel/core");
    const plugins = [require("babel-plugin-tailcall-optimization")];
    const settings = { babelrc: false, configFile: false, sourceType: "unambiguous", compact: false, plugins };
    return (source, options) => transformSync(source, { ...settings, ...options }).code;
  },
  babel5() {
    const { transform } = require("babel-core");
    return (source, options) => transform(source, options).code;
  },
};
