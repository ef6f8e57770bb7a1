// What the generator knows at one place in a program. Contexts are copied, never changed.

/**
 * A function uses only a few of these. One that used them all would always get the most general
 * rewrite, and the cheap ones would go untested.
 */
const FEATURES = {
  annexB: 0.15,
  arguments: 0.2,
  arity: 0.5,
  callApply: 0.25,
  classes: 0.12,
  closures: 0.45,
  defaults: 0.35,
  dynamicScope: 0.03,
  functions: 0.15,
  hiddenWrites: 0.04,
  invariants: 0.4,
  lexicals: 0.4,
  loops: 0.3,
  nesting: 0.1,
  newTarget: 0.12,
  nonTail: 0.2,
  patterns: 0.25,
  reassign: 0.12,
  rest: 0.25,
  shadowing: 0.08,
  spread: 0.25,
  this: 0.25,
  throws: 0.15,
  try: 0.3,
  vars: 0.45,
  writes: 0.5,
};

/** Features that would make a marker a build error. */
const UNMARKABLE = ["dynamicScope", "nonTail", "shadowing"];

const PLAIN_NAMES = ["a", "b", "c", "d", "e"];
const TEMPORARIES = ["_x", "_x2", "_x3", "_again", "_function", "_step", "_this", "_arguments", "_self", "_f"];
const ODD_NAMES = ["_\\u0078", "_result", "_callee", "_args", "_left", "async", "of", "é", "let", "yield", "await", "static"];
const BUILT_INS = ["undefined", "Object", "Array", "Reflect", "Symbol", "Function", "globalThis"];

/** Features that few people use, and that compilers get wrong by themselves. */
const EXOTIC = ["annexB", "dynamicScope", "hiddenWrites", "newTarget", "shadowing"];

export function pickFeatures(random, { marked, stacksafe, ordinary }) {
  const allowed = (feature) => !(marked && UNMARKABLE.includes(feature)) && !(ordinary && EXOTIC.includes(feature));
  const picked = Object.entries(FEATURES).map(([name, odds]) => [name, random.chance(odds) && allowed(name)]);
  return { ...Object.fromEntries(picked), suspends: stacksafe };
}

export function onlyFeatures(uses, kept) {
  return Object.fromEntries(Object.entries(uses).map(([name, used]) => [name, used && kept.includes(name)]));
}

/** The variable names of a program. It declares them all at its top, so any can be used anywhere. */
export function pickNames(random, { topLevel, ordinary }) {
  if (ordinary || random.chance(0.7)) return PLAIN_NAMES;
  const pool = [...TEMPORARIES, ...TEMPORARIES, ...ODD_NAMES, ...(topLevel ? [] : BUILT_INS)];
  return [...new Set([...random.some(3, 5, () => random.pick(pool)), "a", "b"])];
}

/** A name to read or write, most often one that is bound nearby. */
export function variable({ random, locals, names }) {
  return random.pick(locals.length > 0 && random.chance(0.85) ? locals : names);
}

/** A name to declare, which now and then hides one that matters. */
export function binding({ random, names, uses, strict }) {
  if (uses.shadowing && random.chance(0.2)) return "f";
  if (uses.arguments && !strict && random.chance(0.08)) return "arguments";
  return random.pick(names);
}

/** One level further in. Depth keeps programs small. */
export function deeper(context, changes) {
  return { ...context, depth: context.depth + 1, ...changes };
}

/** Inside a function that is nested in the recursive one. */
export function nested(context, changes) {
  return deeper(context, { awaits: false, yields: false, jumps: [], mayReturn: false, maySuspend: false, ...changes });
}
