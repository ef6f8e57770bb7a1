// The `console` that a program sees.

import { table } from "./table.js";
import { format, inspect } from "./values.js";

/** @import { Entry } from "./transcript.js" */

/** @param {(level: Entry["level"], text: string) => void} print */
export function installConsole(print) {
  let indent = "";
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const starts = new Map();

  /** @type {(level: Entry["level"]) => (...values: unknown[]) => void} */
  const printer = (level) => (...values) => {
    const text = format(values);
    print(level, indent ? indent + text.replaceAll("\n", `\n${indent}`) : text);
  };
  const [log, warn, error] = [printer("log"), printer("warn"), printer("error")];

  /** @param {unknown[]} label */
  function group(...label) {
    if (label.length > 0) log(...label);
    indent += "  ";
  }

  /** @type {(label?: string, ...values: unknown[]) => void} */
  function timeLog(label = "default", ...values) {
    const start = starts.get(label);
    if (start === undefined) warn("There is no timer called %s", label);
    else log("%s: %s ms", label, (performance.now() - start).toFixed(1), ...values);
  }

  /** @satisfies {Partial<Console>} */
  const methods = {
    log,
    info: log,
    debug: log,
    dirxml: log,
    warn,
    error,
    group,
    groupCollapsed: group,
    groupEnd: () => void (indent = indent.slice(2)),
    dir: (/** @type {unknown} */ value, /** @type {object=} */ options) => log(inspect(value, options)),
    table: (/** @type {any} */ data, /** @type {any} */ columns) => log(Object(data) === data ? table(data, columns) : data),
    trace: (/** @type {unknown[]} */ ...values) => log(`Trace: ${format(values)}`),
    assert(/** @type {unknown} */ holds, /** @type {unknown[]} */ ...values) {
      if (!holds) error(values.length > 0 ? `Assertion failed: ${format(values)}` : "Assertion failed");
    },
    count(label = "default") {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      log("%s: %d", label, counts.get(label));
    },
    countReset: (label = "default") => void counts.delete(label),
    time: (label = "default") => void starts.set(label, performance.now()),
    timeLog,
    timeEnd(label = "default") {
      timeLog(label);
      starts.delete(label);
    },
  };
  Object.assign(console, methods);
}
