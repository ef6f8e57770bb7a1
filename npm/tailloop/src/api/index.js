// `init`, `transform` and `explain`, for any platform.

import { Binding } from "./binding.js";
import { isOverflow, loneSurrogateError, transformError, trapError } from "./errors.js";
import { checkOptions, MODES } from "./options.js";

/** @import * as api from "../../types/index.js" */
/** @import { Reply, Reports, Settings } from "./binding.js" */

/**
 * @param {object} platform
 * @param {() => BufferSource} platform.loadNow gives the module's bytes if `init` has not run
 * @param {() => BufferSource | URL} [platform.loadLater] what `init` loads by default
 * @param {(module: WebAssembly.Module, source: string, settings: Settings) =>
 *   Reply<"analyse"> | undefined} [platform.onLargeStack] takes over when the stack runs out
 * @returns {typeof api & { loaded: () => Binding,
 *   markerSites: (source: string, filename: string) => Reports["markerSites"] }}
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
      return wasm.ask("analyse", source, settings);
    } catch (trap) {
      const reply = isOverflow(trap) && onLargeStack?.(wasm.module, source, settings);
      if (!reply) throw trapError(settings.filename, trap);
      return reply;
    }
  }

  /**
   * @template {keyof Reports} Wanted
   * @param {Wanted} wants
   * @param {string} source
   * @param {api.Options} options
   */
  function analyse(wants, source, { filename = "<input>", mode = "all", sourceMap = false }) {
    if (typeof source !== "string") throw new TypeError("tailloop: the code must be a string");
    if (!source.isWellFormed()) {
      const before = source.slice(0, source.search(/\p{Surrogate}/u));
      throw loneSurrogateError(filename, loaded().ask("locateEnd", before).answer);
    }
    const maps = { sourceMap: sourceMap !== false, mapOnlyIfChanged: sourceMap === "changed" };
    const { answer, code } = run(source, { wants, filename, mode, ...maps });
    if ("diagnostics" in answer) throw transformError(filename, answer.diagnostics, answer.frame);
    return { report: /** @type {Reports[Wanted]} */ (answer), code };
  }

  return {
    loaded,
    markerSites: (source, filename) => analyse("markerSites", source, { filename }).report,

    async init(wasm) {
      if (binding) return;
      const module = await compile(await (wasm ?? loadLater()));
      binding ??= new Binding(module);
    },

    transform(source, options = {}) {
      checkOptions(options, { filename: "string", mode: MODES, sourceMap: [true, false, "changed"] });
      const { filename = "<input>", mode } = options;
      const { report: { changed, mappings }, code } = analyse("code", source, options);
      /** @type {api.RecursiveFunction[] | undefined} */
      let functions;
      return {
        code: changed ? code : source,
        map:
          mappings === null
            ? null
            : { version: 3, sources: [filename], sourcesContent: [source], names: [], mappings },
        changed,
        // The advice in these takes longer than the rewrite, and a build never reads it.
        get functions() {
          return (functions ??= analyse("functions", source, { filename, mode }).report.functions);
        },
        set functions(others) {
          functions = others;
        },
      };
    },

    explain(source, options = {}) {
      checkOptions(options, { filename: "string", mode: MODES });
      return analyse("explanation", source, options).report;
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
