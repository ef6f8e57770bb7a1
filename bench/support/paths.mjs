// Where the benchmarks find what was built, and where they write.
import { join, resolve } from "node:path";

export const BENCH = join(import.meta.dirname, "..");
export const ROOT = join(BENCH, "..");
export const MODULES = join(BENCH, "node_modules");
export const DIST = join(ROOT, "target/dist");
export const OUT = join(ROOT, "target/bench");
/** Lasts for one run. */
export const WORK = join(OUT, `work-${process.pid}`);

// Set, because tests/support reads it too, and would otherwise take the debug build.
process.env.TAILLOOP ??= join(ROOT, "target/release/tailloop");
export const TAILLOOP = resolve(process.env.TAILLOOP);
export const BARE_PARSE = resolve(process.env.BARE_PARSE ?? join(ROOT, "target/release/examples/bare_parse"));

const WASM = join(ROOT, "target/wasm-build/wasm32-unknown-unknown");
export const BARE_PARSE_WASM = join(WASM, "wasm/examples/bare_parse_wasm.wasm");
export const EMPTY_PLUGIN = join(WASM, "wasm/baseline_plugin.wasm");
