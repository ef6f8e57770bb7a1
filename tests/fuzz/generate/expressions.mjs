// Expressions that are not in tail position. Each can stand as an argument without parentheses.
import { selfCall, suspendedCall } from "./calls.mjs";
import { deeper, nested, variable } from "./context.mjs";

export function expression(context) {
  const { random, uses, edition, depth } = context;
  if (depth > 4 || random.chance(0.3)) return leaf(context);
  const inner = () => expression(deeper(context));
  const operand = () => `(${inner()})`;
  return random.choose([
    [4, () => `log(${context.nextId()}, ${inner()})`],
    [4, () => `${variable(context)} + ${leaf(context)}`],
    [1, () => `coin() ? ${inner()} : ${inner()}`],
    [0.5, () => `(${inner()}, ${inner()})`],
    [1, () => `[${inner()}, ${leaf(context)}]`],
    [1, () => `{ p: ${inner()} }`],
    [0.7, () => `probe(${context.nextId()})`],
    [0.3, () => `typeof ${variable(context)}`],
    [!context.strict && 0.1, () => `delete ${variable(context)}`],
    [uses.closures && 1.5, () => `(${closure(context)})()`],
    [0.2, () => `"p" in { p: ${inner()} }`],
    [edition >= 2015 && 0.5, () => `{ ${variable(context)} }`],
    [edition >= 2015 && 0.3, () => `\`one\n  \${${inner()}}\n\ttwo\``],
    [uses.writes && 4, () => write(context)],
    [uses.closures && 4, () => `keep(${closure(context)})`],
    [uses.closures && 2, () => anonymous(context)],
    [uses.closures && 1, () => capturingObject(context)],
    [uses.classes && edition >= 2015 && 3, () => withHiddenState(context)],
    [uses.throws && 0.5, () => `coin() && coin() ? fail() : ${inner()}`],
    [uses.nonTail && !context.async && 1.5, () => `more() ? ${selfCall(deeper(context))} : 0`],
    [uses.nonTail && context.awaits && 1.5, () => `more() ? await ${selfCall(deeper(context))} : 0`],
    [context.maySuspend && 9, () => suspendedCall(deeper(context))],
    [uses.reassign && 1.5, () => `(coin() && (${reassignment(context)}), ${inner()})`],
    [uses.dynamicScope && 1, () => `eval(${JSON.stringify(random.pick([variable(context), "typeof _x", "var f"]))})`],
    [context.awaits && 2, () => `await ${operand()}`],
    // swc cannot read `yield let`.
    [context.yields && 3, () => `(yield ${context.names.includes("let") ? operand() : inner()})`],
  ]);
}

export function leaf(context) {
  const { random, uses, edition, hasArguments } = context;
  return random.choose([
    [10, () => variable(context)],
    [3, () => String(context.nextId())],
    [1, () => random.pick(["undefined", "null", "void 0", "0", '""', "false", "'s'", "/[)}]/.source"])],
    [0.1, () => '"one\\\n  two"'],
    [uses.this && 3, () => "this"],
    [uses.this && context.hasSuper && 1, () => "super.inherited"],
    [uses.arguments && hasArguments && 3, () => random.pick(["arguments[0]", "arguments[1]", "arguments.length"])],
    [uses.arguments && hasArguments && 0.6, () => "arguments"],
    [uses.arguments && hasArguments && !context.strict && 0.1, () => "arguments.callee"],
    [uses.newTarget && hasArguments && edition >= 2015 && 3, () => "new.target"],
  ]);
}

function write(context) {
  const { random, uses, edition } = context;
  const [target, value] = [variable(context), expression(deeper(context))];
  return random.choose([
    [4, () => `${target} = ${value}`],
    [1, () => `${target} += ${value}`],
    [2, () => `${target}++`],
    [edition >= 2021 && 1, () => `${target} ${random.pick(["||=", "&&=", "??="])} ${value}`],
    [edition >= 2015 && 1, () => `([${target}] = [${value}])`],
    [edition >= 2015 && 0.5, () => `({ ${target} = ${value} } = {})`],
    [uses.arguments && context.hasArguments && 3, () => `arguments[${random.between(0, 1)}] = ${value}`],
  ]);
}

/** Makes the callee another function: a wrapper, a twin from another evaluation, or none. */
export function reassignment({ random, holder, edition, topLevel, module, marked }) {
  const { slot } = holder;
  if (!slot) return "0";
  return random.choose([
    [4, () => `${slot} = spy(${slot})`],
    [3, () => `${slot} = twin("slot", ${slot})`],
    [1, () => `${slot} = log`],
    [0.5, () => `${slot} = null`],
    [edition >= 2015 && 1, () => `({ p: ${slot} } = { p: spy(${slot}) })`],
    [edition >= 2021 && 0.5, () => `${slot} &&= spy(${slot})`],
    [0.5, () => `(function () { for (${slot} in { p: 1 }); })()`],
    [slot === "f" && topLevel && !module && 6, () => `${random.pick(["globalThis.f", 'globalThis["f"]'])} = spy(f)`],
    [slot === "f" && !marked && 1, () => `f.${random.pick(["call", "apply"])} = log`],
  ]);
}

export function closure(context) {
  const { random, edition } = context;
  if (edition >= 2015 && random.chance(0.6)) return `() => (${expression(nested(context))})`;
  return `function () { return ${expression(nested(context, { hasArguments: true, hasSuper: false }))}; }`;
}

/** A value that takes its name from whatever it is assigned to. */
function anonymous(context) {
  const { random, edition } = context;
  return random.choose([
    [3, () => closure(context)],
    [1, () => `(${closure(context)})`],
    [edition >= 2015 && 1, () => "class {}"],
    [edition >= 2022 && 1, () => "class { static p = logName(this.name); }"],
  ]);
}

/** Captures a variable without a function expression, or changes one during a conversion. */
function capturingObject(context) {
  const { random, edition } = context;
  const name = variable(context);
  return random.choose([
    [1, () => `{ valueOf: function () { return ${name} = ${context.nextId()}; } }`],
    [1, () => `keep(function () { return this.p; }.bind({ get p() { return ${name}; } }))`],
    [edition >= 2015 && 1, () => `keep({ p() { return ${name}; } }.p)`],
    [edition >= 2015 && 1, () => `{ [typeof (${leaf(context)})]() {} }`],
    [edition >= 2015 && 0.5, () => `class extends (log(${leaf(context)}), null) { [typeof (${leaf(context)})]() {} }`],
    [edition >= 2015 && 0.5, () => `keep((p = ${leaf(context)}) => p)`],
    [edition >= 2022 && 0.5, () => `class { static { log(this, ${name}); } }`],
    [edition >= 2022 && 1, () => `keep(construct.bind(null, class { p = ${name}; }))`],
  ]);
}

/** Something for which compilers make variables of their own. A closure looks at it after the last round. */
function withHiddenState(context) {
  const { random, edition } = context;
  const [name, key] = [variable(context), `"k" + typeof ${variable(context)} + coin()`];
  return random.choose([
    [2, () => `keep(call.bind(null, { __proto__: { p: ${name} }, m() { return super.p; } }))`],
    [1, () => `keep(call.bind(null, new (class extends (class { m() { return ${name}; } }) { m() { return super.m(); } })()))`],
    [edition >= 2022 && 2, () => `keep(call.bind(null, new (class { #p = ${name}; m() { return this.#p; } })()))`],
    [edition >= 2022 && 1, () => `keep(call.bind(null, new (class { #n() { return 1; } m() { return this.#n(); } })()))`],
    [edition >= 2022 && 1, () => `keep(construct.bind(null, class { [${key}] = 1; }))`],
    [edition >= 2022 && 1, () => `keep(call.bind(null, class K { static #p = ${name}; static m() { return K.#p; } }))`],
  ]);
}
