// Makes a program that an engine can run, from the source or from tailloop's output.

import { parse } from "acorn";
import { simple as walk } from "acorn-walk";

/** @import { Program as Tree } from "acorn" */
/** @import { Input } from "./compile.js" */

/**
 * @typedef {object} Program
 * @property {string} code JavaScript without JSX
 * @property {boolean} isModule
 * @property {{ name: string, start: number, end: number }[]} imports each with the place of its string
 * @property {number[] | null} lines the input's line for each line of `code`, if they differ
 */

/**
 * @param {Input} input
 * @returns {Promise<Program | { error: string }>}
 */
export async function prepare({ source, language }) {
  // Plain JavaScript runs exactly as written, and spares the largest download.
  const plain = language === "js" && classify(source);
  if (plain) return { code: source, lines: null, ...plain };

  const { lower } = await import("./typescript.js").catch(() => {
    throw new Error("The TypeScript compiler, which strips types and JSX for a run, did not load.");
  });
  try {
    const lowered = lower(source, language);
    // What still does not parse is left to the engine, to run or to name the fault.
    return { ...lowered, ...(classify(lowered.code) ?? { isModule: false, imports: [] }) };
  } catch (error) {
    return { error: String(error) };
  }
}

/**
 * A script unless it needs to be a module, since a module is strict.
 *
 * @param {string} code
 */
function classify(code) {
  const script = tryParse(code, "script");
  if (script && !namesAwait(script)) return { isModule: false, imports: [] };
  const module = tryParse(code, "module");
  if (module) return { isModule: true, imports: importsOf(module) };
  return script && { isModule: false, imports: [] };
}

/**
 * @param {string} code
 * @param {"script" | "module"} sourceType
 */
function tryParse(code, sourceType) {
  try {
    return parse(code, { ecmaVersion: "latest", sourceType });
  } catch {
    return null;
  }
}

/**
 * To a script, `await (task)` is a call of a function named `await`.
 *
 * @param {Tree} script
 */
function namesAwait(script) {
  let found = false;
  walk(script, { Identifier: ({ name }) => void (found ||= name === "await") });
  return found;
}

/** @param {Tree} module */
function importsOf({ body }) {
  const strings = body.flatMap((statement) => ("source" in statement && statement.source) || []);
  return strings.map(({ value, start, end }) => ({ name: String(value), start, end }));
}
