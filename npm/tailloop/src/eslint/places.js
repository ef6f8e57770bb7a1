// From tailloop's places to a linter's.

/** @import { Rule, SourceCode } from "eslint" */
/** @import { Location } from "../../types/index.js" */

/**
 * The nodes around a place, innermost first.
 *
 * @param {SourceCode} sourceCode
 * @param {Location} place
 */
export function nodesAt(sourceCode, { line, column }) {
  const index = sourceCode.getIndexFromLoc({ line, column: column - 1 });
  const nodes = [];
  let node = /** @type {Rule.Node | null} */ (sourceCode.getNodeByRangeIndex(index));
  for (; node; node = node.parent) nodes.push(node);
  return nodes;
}

/**
 * What an editor underlines: the call that starts at a place, or else the word there.
 *
 * @param {SourceCode} sourceCode
 * @param {Location} place
 */
export function underlined(sourceCode, place) {
  const start = { line: place.line, column: place.column - 1 };
  const call = nodesAt(sourceCode, place).find(
    ({ type, loc }) =>
      type === "CallExpression" &&
      loc?.start.line === start.line &&
      loc.start.column === start.column,
  );
  const word = /^[@#]?[\p{ID_Continue}$]*/u.exec(
    sourceCode.lines[start.line - 1].slice(start.column),
  );
  return {
    start,
    end: call?.loc?.end ?? { ...start, column: start.column + (word?.[0].length || 1) },
  };
}
