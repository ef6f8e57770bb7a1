// `init` and `transform`, for any platform.

import { Binding } from "./binding.js";
import { isOverflow, loneSurrogateError, transformError, trapError } from "./errors.js";
import { checkOptions, MODES } from "./options.js";

/** @import * as api from "../../types/index.js" */
/** @import { Reply, Settings } from "./binding.js" */

/**
 * @param {object} platform
 * @param {() => BufferSource} platform.loadNow gives the module's bytes if `init` has not run
 * @param {() => BufferSource | URL} [platform.loadLater] what `init` loads by default
 * @param {(module: WebAssembly.Module, source: string, settings: Settings) =>
 *   Reply<"transform"> | undefined} [platform.onLargeStack] takes over when the stack runs out
 * @returns {typeof api & { loaded: () => Binding }}
 */
export function createApi({ loadNow, loadLater = loadNow, onLargeStack }) {
  /** @type {Binding | undefined} */
  let binding;
  const loaded = () => (binding ??= new Binding(new WebAssembly.Module(loadNow())));

  /**
   * @param {string} source
   * @param {Settings} settings
   */
  function run(source, settings) {
    const wasm = loaded();
    try {
      return wasm.ask("transform", source, settings);
    } catch (trap) {
      const reply = isOverflow(trap) && onLargeStack?.(wasm.module, source, settings);
      if (!reply) throw trapError(settings.filename, trap);
      return reply;
    }
  }

  return {
    loaded,

    async init(wasm) {
      if (binding) return;
      const module = await compile(await (wasm ?? loadLater()));
      binding ??= new Binding(module);
    },

    transform(source, options = {}) {
      if (typeof source !== "string") throw new TypeError("tailloop: the code must be a string");
      checkOptions(options, { filename: "string", mode: MODES, sourceMap: [true, false, "changed"] });
      const { filename = "<input>", mode = "all", sourceMap = false } = options;
      if (!source.isWellFormed()) {
        const before = source.slice(0, source.search(/\p{Surrogate}/u));
        throw loneSurrogateError(filename, loaded().ask("locateEnd", before).answer);
      }

      const maps = { sourceMap: sourceMap !== false, mapOnlyIfChanged: sourceMap === "changed" };
      const { answer: report, code } = run(source, { filename, mode, ...maps });
      if ("diagnostics" in report) throw transformError(filename, report.diagnostics, report.frame);

      const { changed, mappings, functions } = report;
      /** @type {api.SourceMap | null} */
      const map =
        mappings === null
          ? null
          : { version: 3, sources: [filename], sourcesContent: [source], names: [], mappings };
      return { code: changed ? code : source, map, changed, functions };
    },
  };
}

/**
 * @param {string | object} wasm
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(wasm) {
  if (wasm instanceof WebAssembly.Module) return /** @type {WebAssembly.Module} */ (wasm);
  if (wasm instanceof ArrayBuffer || ArrayBuffer.isView(wasm)) {
    return WebAssembly.compile(/** @type {BufferSource} */ (wasm));
  }
  const response = wasm instanceof Response ? wasm : await fetch(/** @type {URL} */ (wasm));
  if (!response.ok) throw new Error(`tailloop: cannot load ${response.url}: ${response.status}`);
  // Not `compileStreaming`, which fails on servers that do not know the MIME type.
  return WebAssembly.compile(await response.arrayBuffer());
}
