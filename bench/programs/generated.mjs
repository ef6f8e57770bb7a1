// Sources that can be made at any size.

const repeat = (count, piece) => Array.from({ length: count }, (_, index) => piece(index)).join("");

const BODIES = [
  (name) => `(n, total) {\n  if (n === 0) return total;\n  return ${name}(n - 1, total + n);`,
  (name) => `(n, total = 1) {\n  return n < 2 ? total : ${name}(n - 1, total * n);`,
  (name) => `({ next, value }, seen) {\n  const all = seen + value;\n  return next ? ${name}(next, all) : all;`,
  (name) => `(n, thunks) {\n  if (n === 0) return thunks;\n  thunks.push(() => n);\n  return ${name}(n - 1, thunks);`,
];

export const functions = (count) =>
  repeat(count, (index) => `function f${index}${BODIES[index % BODIES.length](`f${index}`)}\n}\n\n`);

export const callSites = (count) =>
  `function f(n, total) {\n${repeat(count, (index) => `  if (n === ${index + 1}) return f(n - 1, total + ${index});\n`)}  return total;\n}\n`;

/** Enough copies that the start of the process does not hide how the work grows. */
const copies = (piece) => repeat(50, piece);

export const nestedFunctions = (depth) =>
  copies((copy) => {
    const open = (level) => `function f${copy}_${level}(n) {\nif (n > 0) return f${copy}_${level}(n - 1);\n`;
    return `${repeat(depth, open)}${"}\n".repeat(depth)}`;
  });

export const nestedBlocks = (depth) =>
  copies((copy) => {
    const open = (level) => `if (n > ${level}) {\n`;
    return `function f${copy}(n) {\n${repeat(depth, open)}return f${copy}(n - 1);\n${"}\n".repeat(depth)}return n;\n}\n`;
  });

export const nestedConditionals = (depth) =>
  copies((copy) => {
    const branch = (level) => `n === ${level + 1} ? f${copy}(${level}) :\n`;
    return `function f${copy}(n) {\nreturn ${repeat(depth, branch)}n;\n}\n`;
  });

export const brokenMarkers = (count) =>
  repeat(count, (index) => `/** @tailrec */ function f${index}(n) { return n * f${index}(n - 1); } `);

/** To TypeScript, each `<` may start type arguments. */
export const comparisons = (count) => `[${"a<b,".repeat(count)}];\n`;

export const nestedIfs = (depth) => `${"if (a) ".repeat(depth)}b();\n`;
