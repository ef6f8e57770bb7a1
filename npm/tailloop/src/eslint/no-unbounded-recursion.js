import { MODES } from "../api/options.js";
import { explainLinted } from "./explain.js";
import { insertMarker } from "./insert-marker.js";
import { underlined } from "./places.js";

/** @import { Rule } from "eslint" */
/** @import { Explanation, RecursiveFunction } from "../../types/index.js" */

/** @type {Rule.RuleModule} */
export const noUnboundedRecursion = {
  meta: {
    type: "suggestion",
    docs: { description: "Disallow recursion that still grows the stack after tailloop" },
    hasSuggestions: true,
    schema: [
      { type: "object", properties: { mode: { enum: MODES } }, additionalProperties: false },
    ],
    messages: {
      unbounded: "`{{name}}` can overflow the stack: {{advice}}",
      unsure: "`{{name}}` can overflow the stack, unless it only calls a namesake: {{advice}}",
      mutual:
        "{{names}} call one another and can overflow the stack; tailloop leaves mutual recursion",
      mark: "Mark `{{name}}` {{marker}}",
    },
  },
  create: (context) => ({
    Program() {
      for (const { functions, cycles } of explainLinted(context, context.options[0]?.mode)) {
        for (const recursive of functions) reportFunction(context, recursive);
        for (const cycle of cycles) reportCycle(context, cycle);
      }
    },
  }),
};

/**
 * @param {Rule.RuleContext} context
 * @param {RecursiveFunction} recursive
 */
function reportFunction(context, recursive) {
  const { name, bounded, marked, calls, mayOnlyDelegate, suggestedMarker: marker } = recursive;
  const left = calls.find(({ reason }) => reason);
  // A broken marker is the other rule's, and what has no call left is reported with its cycle.
  if (bounded || marked || !left) return;
  /** @type {Rule.ReportFixer} */
  const fix = (fixer) => insertMarker(fixer, context.sourceCode, recursive, String(marker));
  context.report({
    loc: underlined(context.sourceCode, left),
    messageId: mayOnlyDelegate ? "unsure" : "unbounded",
    data: { name, advice: marker ? `${marker} would help` : String(left.reason?.message) },
    suggest: marker ? [{ messageId: "mark", data: { name, marker }, fix }] : [],
  });
}

/**
 * @param {Rule.RuleContext} context
 * @param {Explanation["cycles"][number]} cycle
 */
function reportCycle(context, { members }) {
  const names = members.map(({ name }) => `\`${name}\``).join(", ");
  const loc = underlined(context.sourceCode, members[0]);
  context.report({ loc, messageId: "mutual", data: { names } });
}
