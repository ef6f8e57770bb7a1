// The parameters and body of the recursive function.
import { argumentList, tailExpression } from "./calls.mjs";
import { binding, deeper, nested, onlyFeatures } from "./context.mjs";
import { expression } from "./expressions.mjs";
import { block, exit, lexicalDeclaration, logLocals, statements, tailStatement } from "./statements.mjs";

/** Each parameter is `{ name, shape, passedOn }`. Only a sloppy, simple list may repeat a name. */
export function pickParameters(context) {
  const { random, uses, edition, strict } = context;
  const names = random.some(random.chance(0.9) ? 1 : 0, 4, () => binding(context));
  const shapes = uses.patterns && edition >= 2015 ? ["name", "array", "object"] : ["name"];
  const mayRepeat = !strict && random.chance(0.1);
  return (mayRepeat ? names : [...new Set(names)]).map((name) => ({
    name,
    shape: random.pick(shapes),
    passedOn: uses.invariants && random.chance(0.6),
  }));
}

/** Gives `{ list, body }`. An arrow's body may be an expression. */
export function recursiveFunction(outer, { arrow = false } = {}) {
  const { random, uses, edition } = outer;
  const locals = outer.parameters.map(({ name }) => name);
  const context = { ...outer, locals, hasArguments: outer.hasArguments || !arrow };
  const list = parameterList(context);
  if (list.includes("...others")) context.locals = [...locals, "others"];
  Object.assign(context, { awaits: context.async, yields: context.generator, maySuspend: uses.suspends });

  if (arrow && !context.returnsNothing && random.chance(0.5)) {
    return { list, body: `more() ? ${tailExpression(context)} : ${expression(context)}` };
  }
  const directive = !context.strict && !/[=[{.]/.test(list) && random.chance(0.08);
  const vars = random.some(1, 2, () => random.pick(context.names));
  const lexical = uses.lexicals && edition >= 2015 && random.chance(0.6) ? ["l"] : [];
  const top = { ...context, vars, strict: context.strict || directive, locals: [...context.locals, ...(uses.vars ? vars : [])] };
  const inside = { ...top, locals: [...top.locals, ...lexical], mayReturn: true };
  const body = block(
    directive ? '"use strict";' : [],
    lexical.map((name) => lexicalDeclaration(top, name)),
    logLocals(inside),
    statements(inside, 1),
    uses.nesting ? innerRecursion(inside) : [],
    recursion(inside),
  );
  return { list, body };
}

/** A second recursive function, `k`, that closes over the variables of the first. */
function innerRecursion(outer) {
  const { random, edition } = outer;
  const uses = onlyFeatures(outer.uses, Object.keys(outer.uses).filter((name) => !["nesting", "nonTail", "suspends"].includes(name)));
  const holder = { callees: ["k"], receivers: [] };
  const plain = nested(outer, { uses, holder, async: false, generator: false, marked: false, depth: 1 });
  const context = { ...plain, parameters: pickParameters(plain) };
  const arrow = edition >= 2015 && random.chance(0.5);
  const { list, body } = recursiveFunction({ ...context, hasSuper: arrow && outer.hasSuper }, { arrow });
  const definition = arrow ? `const k = (${list}) => ${body};` : `function k(${list}) ${body}`;
  return [definition, `if (coin()) log(k(${argumentList(context).join(", ")}));`];
}

function recursion(context) {
  const { random } = context;
  const fuelled = { ...context, mayRecurse: true };
  const steps = (inner, last) => [...statements(inner, 3), tailStatement(inner, { last })];
  return random.choose([
    [5, () => [`if (!more()) ${exit(context)}`, ...steps(fuelled, true)]],
    [2, () => [`if (more()) ${block(steps(deeper(fuelled), true))}`]],
    [1, () => [`if (!more()) ${block(exit(context))} else ${block(steps(deeper(fuelled), true))}`]],
    [1, () => [`if (more()) ${block(steps(deeper(fuelled), false))}`, ...statements(context), exit(context)]],
    [!context.returnsNothing && 1, () => [`return more() ? ${tailExpression(context)} : ${expression(context)};`]],
  ]);
}

function parameterList(context) {
  const { random, uses, edition, parameters } = context;
  if (edition === 5) return parameters.map(({ name }) => name).join(", ");
  const list = parameters.map(({ name, shape }, index) => {
    // Reading a later parameter throws, so most defaults keep to the earlier ones.
    const unbound = context.ordinary || random.chance(0.9) ? context.locals.slice(index) : [];
    const bound = (names) => names.filter((other) => !unbound.includes(other));
    const scope = deeper(context, { locals: bound(context.locals), names: [...bound(context.names), "h"] });
    const orDefault = (value) => (uses.defaults && random.chance(0.55) ? ` = ${value()}` : "");
    const element = name + orDefault(() => expression(scope));
    if (shape === "name") return element;
    if (shape === "array") return random.pick([`[${element}]`, `[, ${element}]`, `[...${name}]`]) + orDefault(() => "[1, 2]");
    const forms = [`{ p: ${element} }`, `{ p: ${element} }`, `{ ${element} }`, `{ [log("p")]: ${element} }`];
    return random.pick(edition >= 2018 ? [...forms, `{ ...${name} }`] : forms) + orDefault(() => "{ p: 3 }");
  });
  return [...list, ...(uses.rest ? ["...others"] : [])].join(", ");
}
