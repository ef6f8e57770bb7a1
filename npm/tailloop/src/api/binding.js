// The JavaScript side of ../../binding.

/** @import { Diagnostic, Explanation, Location, Mode, RecursiveFunction, SourceMap } from "../../types/index.js" */

/**
 * @typedef {object} Reports by what is wanted
 * @property {{ changed: boolean, mappings: string | null }} code
 * @property {{ functions: RecursiveFunction[] }} functions
 * @property {Explanation} explanation
 * @property {MarkerSite[]} markerSites
 *
 * @typedef {Location & { name: string, marker: string | null, calls: MarkerSite[] }} MarkerSite
 *
 * @typedef {Reports[keyof Reports] | { diagnostics: Diagnostic[], frame: string }} Report
 * @typedef {{ wants: keyof Reports, filename: string, mode: Mode, sourceMap: boolean,
 *   mapOnlyIfChanged: boolean }} Settings
 *
 * @typedef {object} Questions each with its argument and its answer
 * @property {[Settings, Report]} analyse
 * @property {[Settings, Report]} analyseOnLargeStack
 * @property {[null, boolean]} seemsMarked
 * @property {[null, Location]} locateEnd
 * @property {[null, string | null]} mapLink
 * @property {[string, SourceMap | null]} compose
 *
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {(split: number, end: number) => number} answer
 */

/**
 * @template {keyof Questions} Q
 * @typedef {{ answer: Questions[Q][1], code: string }} Reply `code` is empty unless it changed
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Binding {
  /** @type {Exports | undefined} */
  #idle;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.module = module;
  }

  /**
   * @template {keyof Questions} Q
   * @param {Q} question
   * @param {string} text what it is about
   * @param {Questions[Q][0]} argument
   * @returns {Reply<Q>}
   */
  ask(question, text, argument = null) {
    // A trap leaves the memory in an unknown state, so an instance is kept only if it returns.
    const wasm =
      this.#idle ?? /** @type {Exports} */ (new WebAssembly.Instance(this.module).exports);
    this.#idle = undefined;

    const split = write(wasm, 0, JSON.stringify({ [question]: argument }));
    const index = wasm.answer(split, write(wasm, split, text)) >>> 0;
    const reply = { answer: JSON.parse(read(wasm, index)), code: read(wasm, index + 8) };

    this.#idle = wasm;
    return reply;
  }
}

/**
 * Writes `text` into the request from `offset` on, and gives the offset of its end.
 *
 * @param {Exports} wasm
 * @param {number} offset
 * @param {string} text
 * @param {number} room in bytes: at first, enough for ASCII
 * @returns {number}
 */
function write(wasm, offset, text, room = text.length) {
  const address = (wasm.reserve(offset + room) >>> 0) + offset;
  const space = new Uint8Array(wasm.memory.buffer, address, room);
  const { read, written } = encoder.encodeInto(text, space);
  const rest = text.slice(read);
  return rest ? write(wasm, offset + written, rest, rest.length * 3) : offset + written;
}

/**
 * @param {Exports} wasm
 * @param {number} entry where the text's address and length are
 */
function read({ memory }, entry) {
  const [address, length] = new Uint32Array(memory.buffer, entry, 2);
  return decoder.decode(new Uint8Array(memory.buffer, address, length));
}
