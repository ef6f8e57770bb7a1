// Explains the text that a linter holds, which in an editor is not yet the file's.

import { explain, loaded } from "../api/node.js";
import { isTransformError } from "../build/transform-file.js";
import { COMPONENT, SCRIPT, scriptsIn } from "../loaded/written.js";

/** @import { Rule } from "eslint" */
/** @import { Explanation, Mode } from "../../types/index.js" */

/**
 * @param {Rule.RuleContext} context
 * @param {Mode} [mode]
 * @returns {Explanation[]} one for each script
 */
export function explainLinted({ sourceCode: { text }, filename: path }, mode) {
  return scriptsIn(text, path).map(({ source, filename }) => {
    // Text without a name may be in any language that the linter's parser reads.
    const isNamed = SCRIPT.test(path) || COMPONENT.test(path);
    return explainAsAny(source, isNamed ? [filename] : [".js", ".ts", ".tsx"], mode);
  });
}

/**
 * As in a build, a text that cannot be parsed is an error only if it holds a marker.
 *
 * @param {string} source
 * @param {string[]} filenames
 * @param {Mode} [mode]
 * @returns {Explanation}
 */
function explainAsAny(source, [filename, ...others], mode) {
  try {
    return explain(source, { filename, mode });
  } catch (error) {
    if (!isTransformError(error)) throw error;
    if (others.length > 0) return explainAsAny(source, others, mode);
    const [first] = error.diagnostics;
    const message = `the file has a marker, but tailloop cannot read it: ${first.message}`;
    const isMarked = loaded().ask("seemsMarked", source).answer;
    return { functions: [], cycles: [], errors: isMarked ? [{ ...first, message }] : [] };
  }
}
