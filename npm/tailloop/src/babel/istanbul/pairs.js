// Which nodes of the looped tree are the source's own.

import { WRAPPER } from "../../coverage/shapes.js";

/** @import { types } from "@babel/core" */
/** @import { Origin } from "../relocate.js" */
/** @import { Node, Tree, Trees } from "../trees.js" */

/** @typedef {(node: Node) => Node[]} WrittenAt the source's nodes at its start, outermost first */

/** These may start like the source's own even where they are generated. */
export const SIMPLE_STATEMENT = /^(?:Return|Break|Expression)Statement$/;

/**
 * @param {Trees} trees
 * @param {Tree} original
 * @returns {WrittenAt}
 */
export function indexByStart(trees, original) {
  const written = new Map();
  trees.walk(original.program, (node) => {
    // A `?:` is also found by its test, which may stand in parentheses.
    const head = node.type === "ConditionalExpression" ? node.test : node;
    for (const start of new Set([node.start, head.start])) {
      written.set(start, [...(written.get(start) ?? []), node]);
    }
  });
  return ({ start }) => written.get(start) ?? [];
}

/**
 * Finds the source's node for each node that is one, changed inside or not.
 *
 * @param {Trees} trees
 * @param {Tree} tree
 * @param {string} code
 * @param {Map<object, Origin>} origins
 * @param {WrittenAt} writtenAt
 */
export function pairWithSource({ types }, tree, code, origins, writtenAt) {
  const wrappers = new Set([...code.matchAll(WRAPPER)].map(({ index }) => index));
  /** @type {Map<Node, Node>} */
  const sources = new Map();

  /** @type {(node: Node, ancestors: types.TraversalAncestors) => Node | undefined} */
  function sourceOf(node, ancestors) {
    const origin = origins.get(node);
    if (!origin) return;
    const alike = writtenAt(node).filter(({ type }) => type === node.type);
    const whole = origin.endsAsCopy ? alike.find(({ end }) => end === node.end) : undefined;
    if (types.isFunction(node)) {
      // A step or a twin stands inside the function that it starts like.
      const isInner = ancestors.some((it) => sources.get(it.node) === alike[0]);
      return isInner || (wrappers.has(origin.at) && !whole) ? undefined : alike[0];
    }
    if (!origin.startsAsCopy) return;
    if (!SIMPLE_STATEMENT.test(node.type))
      return whole ?? alike.find((it) => startsAlike(it, node));
    const [{ node: parent, key, index = 0 }] = ancestors.slice(-1);
    return isJump(Object(parent)[key][index - 1], sources) ? undefined : whole;
  }

  types.traverse(tree.program, (node, ancestors) => {
    const source = sourceOf(node, ancestors);
    if (source) sources.set(node, source);
  });
  return sources;
}

/**
 * The `return` or `break` that followed a call stays behind such a statement, and never runs.
 *
 * @param {Node | undefined} statement
 * @param {Map<Node, Node>} sources
 */
export function isJump(statement, sources) {
  if (!statement || sources.has(statement)) return false;
  // TypeScript gets `if (1) { continue _function; }`.
  if (statement.type === "IfStatement") return statement.test.type === "NumericLiteral";
  return statement.type === "ContinueStatement" || statement.type === "ReturnStatement";
}

/**
 * Tells `a && b` from the `a && b && c` around it.
 *
 * @param {Node[]} nodes
 */
function startsAlike(...nodes) {
  const [one, other] = nodes.map((it) => (it.type === "LogicalExpression" ? it.left.end : 0));
  return one === other;
}
