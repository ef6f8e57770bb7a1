// What tailloop says of the source: each error, and what became of each recursive call.

import { element } from "./dom.js";

/** @import { Diagnostic, Location, RecursiveFunction } from "tailloop" */
/** @import { Compiled } from "../compiler/compile.js" */
/** @import { Mark } from "./editor.js" */

/**
 * @typedef {Location & { kind: keyof typeof KINDS, text: string, help?: string | null, manual: Link }} Finding
 * @typedef {{ label: string, page: string }} Link
 */

const KINDS = { looped: "Looped", safe: "Stack-safe", left: "Still a call", unsure: "May recurse", error: "Error" };

/** These have a row of one table, where the other codes have a heading each. */
const FILE_CODES = ["syntax", "too-deep", "too-large", "memory"];

const MAX_LISTED = 200;

/**
 * @param {Compiled} compiled
 * @returns {Finding[]}
 */
export function findingsOf({ errors, functions, cycles }) {
  const recursion = [...functions.flatMap(findingsOfFunction), ...cycles.map(findingOfCycle)];
  recursion.sort((one, other) => one.line - other.line || one.column - other.column);
  if (errors.length === 0) return recursion;

  // There is no output, so nothing has been looped. A call that breaks a marker is listed once.
  const errorPlaces = new Set(errors.map(placeOf));
  const others = recursion.filter((finding) => finding.kind === "left" && !errorPlaces.has(placeOf(finding)));
  return [...errors.map((error) => explained("error", error)), ...others];
}

/** @param {Location} place */
const placeOf = ({ line, column }) => `${line}:${column}`;

/**
 * @param {Compiled["cycles"][number]} cycle
 * @returns {Finding}
 */
function findingOfCycle({ members }) {
  const [{ line, column }] = members;
  const names = new Intl.ListFormat("en").format(members.map(({ name }) => `\`${name}\``));
  const message = `${names} call one another, which tailloop leaves as it is`;
  return explained("left", { code: "mutual-recursion", message, line, column, help: null, cause: null });
}

/**
 * @param {RecursiveFunction} recursive
 * @returns {Finding[]}
 */
function findingsOfFunction({ name, form, calls, mayOnlyDelegate }) {
  return calls.map(({ line, column, reason }) => {
    if (reason) return explained(mayOnlyDelegate ? "unsure" : "left", reason);
    if (form === "stacksafe") {
      const text = `this call of \`${name}\` waits on the heap when it is deep`;
      return { kind: "safe", line, column, text, manual: { label: "@stacksafe", page: "guide.html#stacksafe" } };
    }
    const manual = { label: `${form} form`, page: "guide.html#the-two-forms" };
    return { kind: "looped", line, column, text: `this call of \`${name}\` is now a jump`, manual };
  });
}

/**
 * @param {Finding["kind"]} kind
 * @param {Diagnostic} diagnostic
 * @returns {Finding}
 */
function explained(kind, { code, message, help, line, column }) {
  const entry = FILE_CODES.includes(code) ? "files-that-cannot-be-read" : code;
  return { kind, line, column, text: message, help, manual: { label: code, page: `diagnostics.html#${entry}` } };
}

/**
 * @param {Finding[]} findings
 * @returns {Mark[]}
 */
export function marksOf(findings) {
  return findings
    .filter(({ kind }) => kind === "error" || kind === "left")
    .map(({ kind, line, column, text }) => ({ line, column, message: text, severity: kind === "error" ? "error" : "warning" }));
}

/**
 * @param {Finding[]} findings
 * @param {(place: Location) => void} reveal
 */
export function listItemsOf(findings, reveal) {
  if (findings.length === 0) return [element("li", { className: "remark" }, "No recursion was found.")];
  const items = findings.slice(0, MAX_LISTED).map((finding) => listItem(finding, reveal));
  const more = findings.length - items.length;
  return more > 0 ? [...items, element("li", { className: "remark" }, `And ${more} more.`)] : items;
}

/**
 * @param {Finding} finding
 * @param {(place: Location) => void} reveal
 */
function listItem(finding, reveal) {
  const { kind, line, text, help, manual } = finding;
  return element(
    "li",
    { className: kind },
    element("strong", {}, KINDS[kind]),
    " ",
    element("button", { title: "Show it in the source", onclick: () => reveal(finding) }, `line ${line}`),
    " ",
    element(
      "span",
      {},
      ...withCode(text),
      " ",
      element("a", { href: `manual/docs/${manual.page}`, target: "_blank" }, manual.label),
      help ? element("span", { className: "help" }, " Help: ", ...withCode(help)) : "",
    ),
  );
}

/** @param {string} message with code in backticks */
const withCode = (message) => message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));
