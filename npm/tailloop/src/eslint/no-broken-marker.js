import { PROMISE } from "../build/transform-file.js";
import { explainLinted } from "./explain.js";
import { underlined } from "./places.js";

/** @type {import("eslint").Rule.RuleModule} */
export const noBrokenMarker = {
  meta: {
    type: "problem",
    docs: { description: "Disallow a @tailrec or @stacksafe that would fail the build" },
    schema: [],
    messages: { broken: "{{advice}} [{{code}}]" },
  },
  create(context) {
    if (!PROMISE.test(context.sourceCode.text)) return {};
    return {
      Program() {
        for (const error of explainLinted(context).flatMap(({ errors }) => errors)) {
          const advice = [error.message, error.help].filter(Boolean).join("; ");
          const loc = underlined(context.sourceCode, error);
          context.report({ loc, messageId: "broken", data: { advice, code: error.code } });
        }
      },
    };
  },
};
