// Whole programs: a recursive function, its surroundings, and the calls that exercise it.
import { parseOldest } from "../../support/syntax.mjs";
import { argumentList } from "./calls.mjs";
import { onlyFeatures, pickFeatures, pickNames } from "./context.mjs";
import { reassignment } from "./expressions.mjs";
import { pickParameters } from "./functions.mjs";
import { pickHolder } from "./holders.mjs";
import { layOut } from "./layout.mjs";
import { Random } from "./random.mjs";
import { block } from "./statements.mjs";

/**
 * The program for a seed: `{ source, module, typescript, sharesRealm, syntax }`. Random declarations
 * can clash, so this draws until one parses. A `typescript` program has no types of its own;
 * it is given one, and so gets the loop that TypeScript gets. A `stacksafe` one is to run with only
 * `nativeLevels` before its twin takes over.
 */
export function generate(seed, { stacksafe = false } = {}) {
  const random = new Random(seed);
  for (;;) {
    const context = pickContext(random, stacksafe);
    const { module, typescript, topLevel } = context;
    const source = layOut(program(context), context);
    const syntax = parseOldest(source, { module });
    const nativeLevels = stacksafe ? seed % 3 : undefined;
    if (syntax) return { source, module, typescript, sharesRealm: !topLevel, syntax, nativeLevels };
  }
}

function pickContext(random, stacksafe) {
  const edition = random.pick([5, 5, 5, 2015, 2015, 2018, 2020, 2022, 2022, 2022]);
  const module = edition >= 2015 && random.chance(0.06);
  const topLevel = module || random.chance(0.12);
  const marked = random.chance(0.35) || stacksafe;
  const ordinary = random.chance(0.4);
  const coroutines = marked ? 0.25 : 0.02;
  let id = 0;
  const context = {
    random,
    edition,
    module,
    topLevel,
    marked,
    stacksafe,
    ordinary,
    typescript: random.chance(0.15),
    strict: module || random.chance(0.3),
    async: edition >= 2018 && random.chance(coroutines) && !stacksafe,
    generator: edition >= 2015 && random.chance(coroutines),
    returnsNothing: random.chance(0.2),
    uses: pickFeatures(random, { marked, stacksafe, ordinary }),
    names: pickNames(random, { topLevel, ordinary }),
    nextId: () => ++id,
    depth: 0,
    locals: [],
    jumps: [],
    awaits: false,
    yields: false,
    hasArguments: !topLevel,
    hasSuper: false,
    mayReturn: false,
    mayRecurse: false,
    maySuspend: false,
  };
  return { ...context, holder: pickHolder(context), parameters: pickParameters(context) };
}

function program(context) {
  const { random, uses, holder, names, module, topLevel, strict } = context;
  // A minifier inlines a function that is used once.
  const isUsedOnce = context.ordinary && !uses.reassign && random.chance(0.5);
  const lines = isUsedOnce ? [holder.define(context), attempt(context)] : [
    holder.hoisted && random.chance(0.3) ? attempt(context) : [],
    holder.define(context),
    `var saved = log(${holder.entries[0]});`,
    attempt(context),
    uses.reassign && holder.slot ? `${reassignment(context)};` : [],
    attempt(context, uses.reassign || uses.hiddenWrites ? "saved" : undefined),
  ].flat();
  const whole = [
    strict && !module ? '"use strict";' : [],
    `var ${names.map((name, index) => `${name} = "outer${index}"`).join(", ")}, h = log;`,
    module ? [...lines, "export {};"] : surround(context, lines),
    `log(${names.join(", ")});`,
  ].flat();
  return topLevel ? whole.join("\n") : `(function () ${block(whole)}).call({ p: "outermost" }, 1, 2);`;
}

/** Puts the definition in a scope, often one that is evaluated twice. */
function surround({ random, edition, uses }, lines) {
  return random.choose([
    [6, () => lines],
    [2, () => [`function make() ${block(lines)}`, "make(1);", "make.call({ p: 0 }, 2);"]],
    [1, () => [`for (var round = 0; round < 2; round++) ${block(lines)}`]],
    [0.5, () => [block(lines)]],
    [uses.hiddenWrites && 20, () => [`(function (f) ${block("var outer = arguments;", "keep(function () { outer[0] = log; });", lines)})(0);`]],
    [uses.hiddenWrites && 20, () => [...lines.slice(0, -1), "{ function f() { return 'another'; } }", lines.at(-1)]],
    [0.3, () => [`switch (1) ${block("case 0:", "log(0);", "case 1:", lines)}`]],
    [0.3, () => [`try ${block(lines)} finally { log("finally"); }`]],
    [edition >= 2015 && 0.5, () => [`[1, 2].forEach(() => ${block(lines)});`]],
    [edition >= 2022 && !uses.arguments && 0.5, () => [`class Surrounding ${block(`static ${block(lines)}`)}`]],
  ]);
}

function attempt(context, entry = context.random.pick(context.holder.entries)) {
  const { random, uses, holder } = context;
  const values = argumentList({ ...context, depth: 4, uses: onlyFeatures(uses, ["arity", "defaults", "rest"]) });
  const receiver = random.pick(["{ p: 0 }", "5", ...holder.receivers, ...holder.receivers]);
  const call = random.choose([
    [entry !== "saved" || holder.receivers.length === 0 ? 6 : 0, () => `${entry}(${values.join(", ")})`],
    [uses.this ? 6 : 1, () => `${entry}.call(${[receiver, ...values].join(", ")})`],
    [entry.includes(".") ? 0 : uses.newTarget || uses.this ? 3 : 0.3, () => `new ${entry}(${values.join(", ")})`],
  ]);
  const head = `(${random.between(2, 6)}, function () { return ${call}; }`;
  const plan = `"${random.pick(["", "", "nr", "nnt", "nnnr", "nt", "r"])}"`;
  // A marked async function may settle sooner.
  if (context.async) return `attemptAsync${head}, ${plan}, ${!context.marked});`;
  return context.generator ? `attempt${head}, ${plan});` : `attempt${head});`;
}
