// Istanbul's Babel plugin counts each statement, branch and function that has a place. So generated
// ones lose theirs, and what the rewrite replaced gets a stand-in.

import { encode } from "@jridgewell/sourcemap-codec";

import { WRAPPER } from "../coverage/shapes.js";
import { splitLines } from "../loaded/lines.js";

/** @import { types } from "@babel/core" */
/** @import { Change } from "./loop.js" */
/** @import { Origin } from "./relocate.js" */
/** @import { File, Node, Tree, Trees } from "./trees.js" */

/** @typedef {(node: Node) => Node[]} WrittenAt the source's nodes where a node starts, outermost first */

/** These may start like the source's own even where they are generated. */
const SIMPLE_STATEMENT = /^(?:Return|Break|Expression)Statement$/;
const COUNTED = /^(?:AssignmentPattern|(?:Conditional|Logical)Expression|VariableDeclarator)$/;

/** Istanbul takes the place of a branch or a value from these parts of its node. */
const PARTS = ["consequent", "alternate", "left", "right", "init", "value"];

/** @param {File} file */
export function isCounted({ opts }) {
  return Boolean(opts.plugins?.some((it) => /istanbul/.test(Object(it).key)));
}

/**
 * @param {Trees} trees
 * @param {Tree} tree
 * @param {Change} change
 * @param {Map<object, Origin>} origins
 * @returns {() => void} to call once Istanbul has run
 */
export function countAsWritten(trees, tree, { original, looped: { code } }, origins) {
  const writtenAt = indexByStart(trees, original);
  const sources = pairWithSource(trees, tree, code, origins, writtenAt);
  placeOnlyWritten(trees, tree, sources);
  addStandIns(trees, tree, sources, writtenAt);
  return /\b_twin\d*\b/.test(code) ? mergeTwins(trees.file) : () => {};
}

/**
 * @param {Trees} trees
 * @param {Tree} original
 * @returns {WrittenAt}
 */
function indexByStart(trees, original) {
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
function pairWithSource({ types }, tree, code, origins, writtenAt) {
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
function isJump(statement, sources) {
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

/**
 * Generated nodes that are not counted keep their places, for stack traces.
 *
 * @param {Trees} trees
 * @param {Tree} tree
 * @param {Map<Node, Node>} sources
 */
function placeOnlyWritten(trees, tree, sources) {
  const { types } = trees;
  trees.walk(tree.program, (node) => {
    const isCountable =
      types.isStatement(node) || types.isFunction(node) || COUNTED.test(node.type);
    node.loc = sources.get(node)?.loc ?? (isCountable ? null : node.loc);
  });
  for (const [node, source] of sources) {
    for (const key of types.isFunction(node) ? ["body"] : types.isStatement(node) ? [] : PARTS) {
      const [part, written] = [Object(node)[key], Object(source)[key]];
      if (types.isNode(part) && written && !sources.has(part)) part.loc = written.loc;
    }
  }
  trees.walk(tree.program, (node) => {
    if (!types.isFunction(node) || (sources.has(node) && !startsGenerated(node.body, sources)))
      return;
    // A jump may supply a default's value without passing through the parameter.
    for (const parameter of node.params)
      if (types.isAssignmentPattern(parameter)) parameter.loc = null;
  });
}

/**
 * @param {Node} body
 * @param {Map<Node, Node>} sources
 */
function startsGenerated(body, sources) {
  return body.type === "BlockStatement" && body.body.length > 0 && !sources.has(body.body[0]);
}

/**
 * @param {Trees} trees
 * @param {Tree} tree
 * @param {Map<Node, Node>} sources
 * @param {WrittenAt} writtenAt
 */
function addStandIns(trees, tree, sources, writtenAt) {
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

/**
 * A twin has its function's statements again. Istanbul adds up the counts at one place only if the
 * file came with a map, so it gets one that maps each place to itself.
 *
 * @param {File} file
 */
function mergeTwins(file) {
  if (file.inputMap) return () => {};
  const segments = splitLines(file.code).map(({ length }, line) =>
    Array.from(
      { length },
      (_, column) => /** @type {[number, 0, number, number]} */ ([column, 0, line, column]),
    ),
  );
  const sources = [file.opts.filename];
  file.inputMap = { sourcemap: { version: 3, sources, names: [], mappings: encode(segments) } };
  return () => void (file.inputMap = null);
}
