export const MODES = ["all", "annotated"];

/**
 * Throws for an unknown option or a wrong value.
 *
 * @param {object} options
 * @param {Record<string, "string" | "any" | unknown[]>} allowed each option's type or values
 */
export function checkOptions(options, allowed) {
  if (typeof options !== "object" || options === null) fail("the options must be an object");
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(allowed, key)) {
      fail(`unknown option "${key}"; the options are ${Object.keys(allowed).join(", ")}`);
    }
    const rule = allowed[key];
    if (value === undefined || rule === "any") continue;
    if (!Array.isArray(rule)) {
      if (typeof value !== rule) fail(`the option "${key}" must be a ${rule}`);
    } else if (!rule.includes(value)) {
      fail(`unknown ${key} ${JSON.stringify(value)}; it is one of ${JSON.stringify(rule)}`);
    }
  }
}

/** @param {string} message */
function fail(message) {
  throw new TypeError(`tailloop: ${message}`);
}
