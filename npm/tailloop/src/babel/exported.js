// ts-jest runs Babel on tsc's CommonJS, where a constant's self call no longer looks like one:
//
//     export const f = (n) => f(n);   →   const f = (n) => (0, exports.f)(n);

import { transform } from "../api/node.js";
import { readWritten } from "../loaded/written.js";

/** @import { Mode } from "../../types/index.js" */
/** @import { Node, Trees } from "./trees.js" */

/**
 * Spells such calls as the source did, in the functions that are to be looped. No offset moves.
 *
 * @param {Trees} trees
 * @param {string} code
 * @param {string} path
 * @param {Mode} [mode]
 */
export function withDirectCalls(trees, code, path, mode) {
  if (!code.includes('exports, "__esModule"')) return code;
  const names = loopedConstants(code, path, mode);
  if (names.length === 0) return code;

  const { types } = trees;
  const declarators = trees
    .parse(code)
    .program.body.flatMap((it) => (it.type === "VariableDeclaration" ? it.declarations : []));
  const units = code.split("");
  /** @type {(node: Node, text: string) => void} */
  const respell = ({ start, end }, text) =>
    void units
      .fill(" ", Number(start), Number(end))
      .splice(Number(start), text.length, ...text.split(""));

  for (const { id, init } of declarators) {
    if (id.type !== "Identifier" || !names.includes(id.name) || !init) continue;
    const isItself = (/** @type {Node} */ node) => types.matchesPattern(node, `exports.${id.name}`);
    trees.walk(init, (node) => {
      if (node.type === "SequenceExpression" && isDetached(node.expressions, isItself)) {
        units.fill(" ", Number(node.start), Number(node.expressions[1].start));
      } else if (isItself(node)) {
        respell(node, id.name);
      }
    });
  }
  return units.join("");
}

/**
 * `(0, exports.f)`
 *
 * @param {Node[]} expressions
 * @param {(node: Node) => boolean} isItself
 */
function isDetached([zero, callee, ...rest], isItself) {
  return zero.type === "NumericLiteral" && isItself(callee) && rest.length === 0;
}

/**
 * @param {string} code
 * @param {string} path
 * @param {Mode} [mode]
 */
function loopedConstants(code, path, mode) {
  const source = readWritten(path);
  const constants = [...source.matchAll(/\bexport\s+const\s+([\p{ID_Continue}$]+)/gu)].map(
    (it) => it[1],
  );
  if (source === code || constants.length === 0) return [];
  try {
    const { functions } = transform(source, { filename: path, mode });
    return constants.filter((name) => functions.some((it) => it.looped && it.name === name));
  } catch {
    // The error comes again, and is reported, when the markers are read.
    return [];
  }
}
