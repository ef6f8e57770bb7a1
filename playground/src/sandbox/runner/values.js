// Values as text, by Node's formatter.

import { formatWithOptions, inspect as inspectWithOptions } from "node-inspect-extracted";

const OPTIONS = { depth: 4, maxArrayLength: 100 };

/** @param {unknown[]} values the first may hold `%d` and the like */
export const format = (values) => formatWithOptions(OPTIONS, ...values);

/**
 * @param {unknown} value
 * @param {object} [options]
 */
export const inspect = (value, options) => inspectWithOptions(value, { ...OPTIONS, ...options });

/**
 * @param {object} prototype
 * @param {(this: any) => unknown} standIn gives the text or the value to show
 */
function showAs(prototype, standIn) {
  Object.defineProperty(prototype, inspectWithOptions.custom, { value: standIn, writable: true, configurable: true });
}

// Outside Node the formatter cannot look into these, and would call them pending or empty.
showAs(Promise.prototype, () => "Promise { <state unknown> }");
showAs(Object.getPrototypeOf(new Map().keys()), () => "[Map Iterator] { <items unknown> }");
showAs(Object.getPrototypeOf(new Set().keys()), () => "[Set Iterator] { <items unknown> }");

// It would also list every index of an array, which takes a second for a million.
const shortened = new WeakSet();
showAs(Array.prototype, function () {
  if (!Array.isArray(this) || this.length < 10_000 || shortened.has(this)) return this;
  const head = Object.assign(this.slice(0, OPTIONS.maxArrayLength), { length: this.length });
  shortened.add(head);
  return head;
});
