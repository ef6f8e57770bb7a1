// Times one Vite build, with the loading of its plugin.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "vite";
import { BARE_PARSE_WASM } from "../support/paths.mjs";

const parser = (handler) => ({ name: "parse", enforce: "pre", transform: { filter: { id: /\.js$/ }, handler } });

const PLUGINS = {
  none: () => [],
  tailloop: async () => (await import("tailloop/vite")).default(),
  swcParse() {
    const wasm = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(BARE_PARSE_WASM))).exports;
    return parser((source) => {
      const length = Buffer.byteLength(source);
      const address = wasm.reserve(length);
      Buffer.from(wasm.memory.buffer, address, length).write(source);
      wasm.parse();
    });
  },
  viteParse: () =>
    parser(function (source) {
      this.parse(source);
    }),
};

const [name, entry] = process.argv.slice(2);
let modules;
const counter = {
  name: "count",
  buildEnd() {
    modules = [...this.getModuleIds()].length;
  },
};
const started = performance.now();
await build({
  root: dirname(entry),
  configFile: false,
  logLevel: "error",
  plugins: [await PLUGINS[name](), counter],
  build: { write: false, lib: { entry, formats: ["es"] } },
});
console.log(JSON.stringify({ milliseconds: performance.now() - started, modules }));
