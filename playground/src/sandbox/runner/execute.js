// Hands a program to the engine.

import React from "react";

/** @import { Program } from "../../compiler/prepare.js" */

/** What stack traces call the program. */
export const PROGRAM_NAME = "program.js";

const evaluateGlobally = self.eval;

/** @param {string} code */
const moduleUrl = (code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));

/** @param {Program} program */
export async function execute({ code, isModule, imports }) {
  // JSX has become calls of React.createElement.
  Object.assign(self, { React });
  const named = `${linkImports(code, imports)}\n//# sourceURL=${PROGRAM_NAME}`;
  if (!isModule) return void evaluateGlobally(named);
  // Imported for its effects alone: a module that exports `then` would pass for a promise.
  await import(moduleUrl(`import ${JSON.stringify(moduleUrl(named))};`));
}

/**
 * @param {string} code
 * @param {Program["imports"]} imports
 */
function linkImports(code, imports) {
  if (imports.length === 0) return code;
  const missing = imports.find(({ name }) => name !== "react");
  if (missing) throw new Error(`The playground can import only "react". Paste what you need from "${missing.name}".`);

  const react = moduleUrl(`export default React; export const { ${Object.keys(React).join()} } = React;`);
  return imports.reduceRight((text, { start, end }) => `${text.slice(0, start)}"${react}"${text.slice(end)}`, code);
}
