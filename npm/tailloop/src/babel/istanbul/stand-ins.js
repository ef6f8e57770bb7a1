// Code that does nothing but be counted, in the place of what the rewrite replaced.

import { isJump, SIMPLE_STATEMENT } from "./pairs.js";

/** @import { types } from "@babel/core" */
/** @import { Node, Tree, Trees } from "../trees.js" */
/** @import { WrittenAt } from "./pairs.js" */

/**
 * @param {Trees} trees
 * @param {Tree} tree
 * @param {Map<Node, Node>} sources
 * @param {WrittenAt} writtenAt
 */
export function addStandIns(trees, tree, sources, writtenAt) {
  const { types } = trees;
  /** @type {Set<Node>[]} what has a stand-in, in each open generator: a twin needs its own */
  const counted = [new Set()];
  /** @type {<T extends Node>(node: T, source: Node) => T} */
  const placed = (node, { loc }) => Object.assign(node, { loc });
  const isGenerator = (/** @type {Node} */ node) => types.isFunction(node) && node.generator;
  /** `0;` */
  const standIn = (/** @type {Node} */ source) =>
    placed(types.expressionStatement(types.numericLiteral(0)), source);

  /** @param {Node} statement */
  function replacedBy(statement) {
    const source = writtenAt(statement).find(({ type }) => SIMPLE_STATEMENT.test(type));
    if (!source || counted[0].has(source) || sources.has(statement)) return [];
    counted[0].add(source);
    return [source];
  }

  /** @param {types.Statement[]} statements */
  function withStandIns(statements) {
    return statements.flatMap((statement, index) => {
      const end = index + (isJump(statement, sources) ? 2 : 1);
      const stoodFor = statements.slice(index, end).flatMap(replacedBy);
      return [...stoodFor.map(standIn), statement];
    });
  }

  /** @param {Node} node */
  function enter(node) {
    const source = sources.get(node);
    if (isGenerator(node)) counted.unshift(new Set());
    if (node.type === "BlockStatement") {
      node.body = withStandIns(node.body);
    } else if (node.type === "SwitchCase") {
      node.consequent = withStandIns(node.consequent);
    } else if (node.type === "IfStatement" && !source) {
      // `if (test ? true : false)` has the two arms of the `?:` that became this statement.
      const choice = writtenAt(node.test).find(
        (it) => it.type === "ConditionalExpression" && it.test.end === node.test.end,
      );
      if (choice?.type !== "ConditionalExpression") return;
      const yes = placed(types.booleanLiteral(true), choice.consequent);
      const no = placed(types.booleanLiteral(false), choice.alternate);
      node.test = placed(types.conditionalExpression(node.test, yes, no), choice);
    } else if (node.type === "ArrowFunctionExpression" && source?.type === node.type) {
      // An arrow's expression counts as a statement.
      if (node.body.type === "BlockStatement" && source.body.type !== "BlockStatement") {
        node.body.body.unshift(standIn(source.body));
      }
    }
  }

  const exit = (/** @type {Node} */ node) => void (isGenerator(node) && counted.shift());
  types.traverse(tree.program, { enter, exit });
}
