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

/**
 * A stand-in that is of the same kind must not be replaced in its turn.
 *
 * @param {object} standIn
 */
const final = (standIn) => Object.defineProperty(standIn, inspectWithOptions.custom, { value: undefined });

// It would list every index of an array, which takes a second for a million.
showAs(Array.prototype, function () {
  if (!Array.isArray(this) || this.length < 10_000) return this;
  return final(Object.assign(this.slice(0, OPTIONS.maxArrayLength), { length: this.length }));
});

// It would show an error's stack, which names the runner's frames and, outside V8, lacks the message.
showAs(Error.prototype, function () {
  const { name, message } = this;
  const fields = { name: { value: name }, message: { value: message }, stack: { value: `${name}: ${message}` } };
  return final(Object.create(Object.getPrototypeOf(this), { ...Object.getOwnPropertyDescriptors(this), ...fields }));
});
