// Self calls, and the expressions that keep one in tail position.
import { binding, deeper, nested, variable } from "./context.mjs";
import { expression, leaf } from "./expressions.mjs";
import { block, statements } from "./statements.mjs";

/** Arguments that mostly suit the parameters, so that patterns seldom throw. */
export function argumentList(context) {
  const { random, uses, edition, parameters } = context;
  const values = parameters.map(({ name, shape, passedOn }) =>
    random.choose([
      [shape === "array" && 40, () => `[${expression(context)}, ${leaf(context)}]`],
      [shape === "object" && 40, () => `{ p: ${expression(context)} }`],
      [shape !== "name" && 10, () => `probe(${context.nextId()})`],
      [shape === "name" && (passedOn ? 200 : 1.5), () => (context.locals.includes(name) ? name : leaf(context))],
      [uses.defaults && 1, () => "void 0"],
      [5, () => expression(context)],
    ]),
  );
  if (uses.arity && random.chance(0.4) && parameters.at(-1)?.shape === "name") values.pop();
  else if ((uses.arity || uses.rest) && random.chance(0.4)) values.push(...random.some(1, 2, () => expression(context)));
  if (uses.spread && edition >= 2015 && random.chance(0.6)) {
    const spread = random.pick([`[${expression(context)}]`, "[]", "[, 1]", `probe(${context.nextId()})`]);
    values.splice(random.between(0, values.length), 0, `...${spread}`);
  }
  return values;
}

export function selfCall(context) {
  const { random, uses, edition, holder, marked } = context;
  const callee = random.pick(holder.callees);
  const values = argumentList(deeper(context));
  const list = values.join(", ");
  const indirect = uses.callApply && (!callee.includes(".") || !marked);
  const receiver = () => random.pick(["this", "null", "undefined", "7", "{ p: 1 }", variable(context), ...holder.receivers]);
  const arrayLike = () =>
    random.choose([
      [4, () => `[${list}]`],
      [uses.arguments && context.hasArguments && 4, () => "arguments"],
      [1, () => random.pick(["null", "undefined", `probe(${context.nextId()})`, "{ length: 1 }", "3"])],
    ]);
  return random.choose([
    [10, () => `${callee}(${list})`],
    [0.4, () => `(${callee})(${list})`],
    [edition >= 2017 && values.length > 0 && 0.4, () => `${callee}(${list},)`],
    [edition >= 2020 && 1, () => `${callee}?.(${list})`],
    [edition >= 2020 && callee.includes(".") && 1, () => `${callee.replace(/\.(?=#?f$)/, "?.")}(${list})`],
    [edition >= 2015 && !uses.patterns && 0.4, () => `${callee}\`x\${${expression(deeper(context))}}\\n\``],
    [indirect && 10, () => `${callee}.call(${[receiver(), ...values].join(", ")})`],
    [indirect && 8, () => `${callee}.apply(${receiver()}, ${arrayLike()})`],
    [indirect && 0.5, () => `${callee}.${random.pick(["call()", "apply()", "apply(this)", "apply(null, [], log(0))"])}`],
    [indirect && edition >= 2020 && 1, () => `${callee}${random.pick(["?.call", ".call?."])}(${[receiver(), ...values].join(", ")})`],
    [indirect && edition >= 2015 && !marked && 0.5, () => `${callee}.call(...[${[receiver(), ...values].join(", ")}])`],
    [uses.nonTail && 0.5, () => `new ${callee}(${list})`],
    [uses.nonTail && 0.5, () => `(0, ${callee})(${list})`],
  ]);
}

/** A self call that something waits for, as `@stacksafe` allows anywhere. */
export function suspendedCall(context) {
  const { random, edition, generator, holder } = context;
  const call = () => (generator ? `(yield* ${selfCall(context)})` : selfCall(context));
  const chained = () => `${random.pick(holder.callees).replace(/\.(?=f$)/, "?.")}?.(${argumentList(context)})`;
  const byName = () => `${iterable(context)}.${random.pick(METHODS)}(${random.pick(holder.callees.filter((name) => !name.includes("#")).concat("log"))}${secondArgument(context)})`;
  const recursion = random.choose([
    [6, call],
    [1, () => `[${call()}, ${call()}]`],
    [edition >= 2020 && !generator && 1, () => chained() + random.pick([".p", "?.p", ".p.q", "[log(0)]"])],
    [edition >= 2015 && 0.5, () => `[{ [${call()}]: 1 }, \`\${${call()}}\`, ...[${call()}]]`],
    [!generator && 4, () => iteration(context)],
    [!generator && 1, byName],
  ]);
  return `(more() ? ${recursion} : 0)`;
}

const METHODS = ["forEach", "map", "flatMap", "filter", "some", "every", "find", "findIndex", "reduce", "reduceRight"];

const iterable = ({ random }) => `items(${random.between(0, 11)})`;
const secondArgument = (context) => (context.random.chance(0.4) ? `, ${expression(deeper(context))}` : "");

/** An array method, or something like one, with a callback that recurses. */
function iteration(outer) {
  const { random, edition } = outer;
  const arrow = edition >= 2015 && random.chance(0.6);
  const names = [...new Set(random.some(0, 4, () => binding(outer)))].filter((name) => name !== "arguments");
  const own = arrow ? {} : { hasArguments: true, hasSuper: false };
  const context = nested(outer, { ...own, locals: [...outer.locals, ...names], vars: outer.names, maySuspend: true });
  const body = random.choose([
    [arrow && 2, () => `(${suspendedCall(context)})`],
    [1, () => block(`log(${names});`, `return more() && ${selfCall(context)};`)],
    [2, () => block(`log(${names});`, statements(context, 1), `return [${suspendedCall(context)}, coin(), [${leaf(context)}, , 1]][+coin() + coin()];`)],
    [arrow && 2, () => selfCall(context)],
  ]);
  const callback = arrow ? `(${names}) => ${body}` : `function (${names}) ${body}`;
  return `${iterable(outer)}${edition >= 2020 && random.chance(0.15) ? "?." : "."}${random.pick(METHODS)}(${callback}${secondArgument(outer)})`;
}

/** A self call as this kind of function makes its last one. */
function finalCall(context, { discarded }) {
  const call = selfCall(context);
  if (context.generator) return `(yield* ${call})`;
  return context.async && (discarded || context.random.chance(0.5)) ? `await ${call}` : call;
}

/** An expression with at least one self call in tail position. It needs no parentheses after `&&`. */
export function tailExpression(context, options = {}) {
  const { random, uses, edition, depth } = context;
  if (depth > 3 || random.chance(0.55)) return finalCall(context, options);
  const tail = () => tailExpression(deeper(context), options);
  const other = () => expression(deeper(context));
  const mostly = (often, seldom) => `log(coin() || coin() ? ${often} : ${seldom})`;
  return random.choose([
    [2, () => `(coin() ? ${tail()} : ${tail()})`],
    [1, () => `(coin() || coin() ? ${tail()} : ${other()})`],
    [1, () => `(coin() && coin() ? ${other()} : ${tail()})`],
    [2, () => `(${mostly(1, random.pick(["0", '""', "null"]))} && ${tail()})`],
    [2, () => `(${mostly(0, "'left'")} || ${tail()})`],
    [edition >= 2020 && 2, () => `(${mostly("null", random.pick(["0", "false"]))} ?? ${tail()})`],
    [1, () => `((${other()}) ${random.pick(["&&", "||"])} ${tail()})`],
    [2, () => `(${other()}, ${tail()})`],
    [uses.nonTail && 1, () => `(${tail()} ${random.pick(["&&", "||", ","])} ${tail()})`],
    [uses.nonTail && 0.5, () => `void ${tail()}`],
  ]);
}
