// The text of `console.table`.

import { markdownTable } from "markdown-table";

import { inspect } from "./values.js";

const MAX_ROWS = 100;

/**
 * @param {object} data
 * @param {string[]} [chosenColumns]
 */
export function table(data, chosenColumns) {
  const entries = entriesOf(data);
  const rows = entries.slice(0, MAX_ROWS).map(([index, value]) => {
    const cells = Object(value) === value ? Object.entries(value) : [/** @type {const} */ (["Values", value])];
    return { index, cells: new Map(cells) };
  });
  const columns = chosenColumns ?? [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  const body = rows.map(({ index, cells }) => [index, ...columns.map((key) => (cells.has(key) ? cell(cells.get(key)) : ""))]);
  const rest = entries.length > MAX_ROWS ? `\n… ${entries.length - MAX_ROWS} more rows` : "";
  return markdownTable([["(index)", ...columns], ...body]) + rest;
}

/** @param {unknown} value */
const cell = (value) => inspect(value, { depth: 0, breakLength: Infinity, compact: true });

/**
 * @param {object} data
 * @returns {[string, any][]}
 */
function entriesOf(data) {
  if (data instanceof Map) return Object.entries([...data].map(([Key, Values]) => ({ Key, Values })));
  return Object.entries(data instanceof Set ? [...data] : data);
}
