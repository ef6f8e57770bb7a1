// Writes a marker where a person would.

import { nodesAt } from "./places.js";

/** @import { Rule, SourceCode } from "eslint" */
/** @import { Location } from "../../types/index.js" */

/** What may stand between a marker and its function. */
const HOLDER =
  /^(?:Variable|Export|Property|MethodDefinition|AssignmentExpression|ExpressionStatement|TS(?:As|Satisfies)Expression)/;
/** A comment that speaks of the next line must stay next to it. */
const DIRECTIVE = /@ts-|next-line|\bignore\b/;

/**
 * @param {Rule.RuleFixer} fixer
 * @param {SourceCode} sourceCode
 * @param {Location} place the function's
 * @param {string} marker
 */
export function insertMarker(fixer, sourceCode, place, marker) {
  const holder = holderAt(sourceCode, place);
  const { line, column } = holder?.loc?.start ?? { line: place.line, column: place.column - 1 };
  const start = sourceCode.getIndexFromLoc({ line, column });
  const indent = sourceCode.lines[line - 1].slice(0, column);
  const newline = sourceCode.text.includes("\r\n") ? "\r\n" : "\n";
  const comment = holder && sourceCode.getCommentsBefore(holder).at(-1);
  const above = comment?.loc?.end.line === line - 1 ? comment : undefined;

  if (/\S/.test(indent) || DIRECTIVE.test(above?.value ?? "")) {
    return fixer.insertTextBeforeRange([start, start], `/** ${marker} */ `);
  }
  if (above?.range && above.type === "Block" && above.value.startsWith("*")) {
    // A second comment would part the function from its documentation.
    const text = above.value.slice(1).trimEnd();
    const lines = [
      /^\s*\n/.test(text) ? `/**${text}` : `/**${newline}${indent} *${text}`,
      ` * ${marker}`,
      " */",
    ];
    return fixer.replaceTextRange(above.range, lines.join(newline + indent));
  }
  return fixer.insertTextBeforeRange([start, start], `/** ${marker} */${newline}${indent}`);
}

/**
 * The outermost node that holds this function alone.
 *
 * @param {SourceCode} sourceCode
 * @param {Location} place
 */
function holderAt(sourceCode, place) {
  let holder = nodesAt(sourceCode, place).find(
    ({ type }) => /Function/.test(type) || HOLDER.test(type),
  );
  while (holder?.parent && HOLDER.test(holder.parent.type)) {
    if (holder.parent.type === "VariableDeclaration" && holder.parent.declarations.length > 1)
      break;
    holder = holder.parent;
  }
  return holder;
}
