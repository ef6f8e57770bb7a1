// Leaves a place on what Istanbul is to count, and takes it from the rest.

/** @import { Node, Tree, Trees } from "../trees.js" */

const COUNTED = /^(?:AssignmentPattern|(?:Conditional|Logical)Expression|VariableDeclarator)$/;

/** Istanbul takes the place of a branch or a value from these parts of its node. */
const PARTS = ["consequent", "alternate", "left", "right", "init", "value"];

/**
 * Generated nodes that are not counted keep their places, for stack traces.
 *
 * @param {Trees} trees
 * @param {Tree} tree
 * @param {Map<Node, Node>} sources
 */
export function placeOnlyWritten(trees, tree, sources) {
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
    if (!types.isFunction(node)) return;
    if (sources.has(node) && !startsGenerated(node.body, sources)) return;
    // A jump may supply a default's value without passing through the parameter.
    for (const parameter of node.params) {
      if (types.isAssignmentPattern(parameter)) parameter.loc = null;
    }
  });
}

/**
 * @param {Node} body
 * @param {Map<Node, Node>} sources
 */
function startsGenerated(body, sources) {
  return body.type === "BlockStatement" && body.body.length > 0 && !sources.has(body.body[0]);
}
