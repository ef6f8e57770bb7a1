// Statements, one to a line.
import { tailExpression } from "./calls.mjs";
import { binding, deeper, nested, variable } from "./context.mjs";
import { closure, expression } from "./expressions.mjs";

export const block = (...lines) => ["{", ...lines.flat(), "}"].join("\n");

export const logLocals = (context) => `log(${[context.nextId(), ...new Set(context.locals)].join(", ")});`;

export function statements(context, most = 2) {
  return context.random.some(0, context.depth > 2 ? 1 : most, () => statement(context));
}

/** Ends the function without a self call. */
export function exit(context) {
  const { random, uses, marked } = context;
  if (context.returnsNothing && (marked || random.chance(0.85))) return "return;";
  return random.choose([
    [8, () => `return ${expression(context)};`],
    [0.5, () => "return;"],
    [uses.throws && 1, () => `throw ${expression(context)};`],
  ]);
}

function statement(context) {
  const { random, uses, depth, jumps, strict } = context;
  const body = (inner) => [statement(inner), ...statements(inner, 1)];
  return random.choose([
    [2, () => logLocals(context)],
    [3, () => `log(${expression(context)});`],
    [uses.writes && 3, () => `${variable(context)} = ${expression(context)};`],
    [uses.closures && 3, () => `keep(${closure(context)});`],
    [uses.vars && 5, () => varDeclaration(context)],
    [uses.functions && (depth === 0 || strict) && 4, () => functionDeclaration(context)],
    [uses.annexB && 4, () => blockFunction(context)],
    [jumps.length > 0 && 2, () => `if (coin()) ${random.pick(jumps)};`],
    [context.mayReturn && 0.5, () => `if (coin() && coin()) ${exit(context)}`],
    [context.mayRecurse && 2, () => `if (coin()) ${tailStatement(deeper(context), { last: false })}`],
    [depth < 3 && 4, () => compound(context, body, { mustRecurse: false })],
  ]);
}

/** A statement that makes a tail call on most paths. If it is `last`, nothing runs after it. */
export function tailStatement(context, { last }) {
  const { random, depth, returnsNothing } = context;
  if (depth < 3 && random.chance(0.35)) {
    const body = (inner, stillLast) => [...statements(inner, 1), tailStatement(inner, { last: last && stillLast })];
    return compound(context, body, { mustRecurse: context.marked && !context.stacksafe });
  }
  const call = withoutOuterParentheses(context, tailExpression(context, { discarded: returnsNothing }));
  if (!returnsNothing || (!context.marked && random.chance(0.15))) return `return ${call};`;
  const statement = /^(\{|function|class)/.test(call) ? `(${call});` : `${call};`;
  return last && random.chance(0.8) ? statement : block(statement, "return;");
}

/** What starts and ends with a parenthesis here is either wrapped whole or a call of `(f)`. */
function withoutOuterParentheses({ random }, text) {
  return /^\((?![\w.#]+\)|0, [\w.#]+\))/.test(text) && random.chance(0.8) ? text.slice(1, -1) : text;
}

/** Control flow around `body(context, last)`, which gives a list of statements. */
function compound(outer, body, { mustRecurse }) {
  const context = deeper(outer);
  const { random, uses, edition, marked } = context;
  const branch = () => {
    const lines = body(context, true);
    return lines.length === 1 && !/^if|\n/.test(lines[0]) ? lines[0] : block(lines);
  };
  // Where work follows a call, only an unmarked function may make one.
  const pending = (changes) => {
    const inner = { ...context, ...changes };
    return (marked || !uses.nonTail) && !uses.suspends ? statements({ ...inner, mayRecurse: false }) : body(inner, false);
  };
  return random.choose([
    [3, () => `if (coin()) ${branch()}\nelse ${branch()}`],
    [1, () => `if (coin() || coin()) ${block(body(context, true))}`],
    [1.5, () => switchStatement(context, body)],
    [1, () => labelled(context, body)],
    [uses.lexicals && edition >= 2015 && 5, () => lexicalBlock(context, body)],
    [uses.loops && 4, () => loop(context, body)],
    [uses.try && 3, () => `try ${block(pending(), "if (coin() || coin()) fail();")} ${catchClause(context, body)}`],
    [uses.try && 2, () => `try ${block(pending(), uses.throws ? "if (coin()) fail();" : [])} finally ${block(body(context, false))}`],
    [uses.try && !mustRecurse && 1, () => `try ${block("fail();")} catch (e) ${block(pending())} finally ${block(logLocals(context))}`],
    [uses.loops && !mustRecurse && edition >= 2015 && 1, () => `for (var ${binding(context)} of probe(1)) ${block(pending())}`],
    [uses.dynamicScope && !context.strict && 4, () => `with ({ ${random.pick(["a", "f", "_x"])}: log }) ${block(body(context, true))}`],
  ]);
}

function switchStatement(context, body) {
  const inner = { ...context, jumps: [...context.jumps, "break"] };
  const first = context.random.choose([
    [1, () => [...body(inner, true), "break;"]],
    [1, () => body(inner, false)],
  ]);
  return `switch (coin()) ${block("case true:", first, "default:", body(inner, true))}`;
}

function label({ random, names, jumps, nextId }) {
  const name = random.pick(["_function", "_function2", "_again", names.at(-1)]);
  return jumps.includes(`break ${name}`) ? `label${nextId()}` : name;
}

function labelled(context, body) {
  const name = label(context);
  return `${name}: ${block(body({ ...context, jumps: [...context.jumps, `break ${name}`] }, true))}`;
}

/** A loop of two rounds, on a counter that nothing else writes. */
function loop(context, body) {
  const { random, edition, uses } = context;
  const counter = `i${context.nextId()}`;
  const name = random.chance(0.3) && label(context);
  const jumps = [...context.jumps, "break", "continue", ...(name ? [`break ${name}`, `continue ${name}`] : [])];
  const inside = block(uses.closures ? `keep(function () { return ${counter}; });` : [], body({ ...context, jumps }, false));
  const keyword = edition >= 2015 ? random.pick(["var", "let"]) : "var";
  const head = name ? `${name}: ` : "";
  return random.choose([
    [3, () => `${head}for (${keyword} ${counter} = 0; ${counter} < 2; ${counter}++) ${inside}`],
    [2, () => `${head}for (${keyword} ${counter} in { p: 1, q: 2 }) ${inside}`],
    [1, () => block(`var ${counter} = 0;`, `${head}while (${counter}++ < 2) ${inside}`)],
    [1, () => block(`var ${counter} = 0;`, `${head}do ${inside} while (++${counter} < 2);`)],
  ]);
}

function catchClause(context, body) {
  if (context.edition >= 2019 && context.random.chance(0.3)) return `catch ${block(body(context, true))}`;
  const name = binding(context);
  const kept = context.uses.closures && context.random.chance(0.6) ? `keep(function () { return ${name}; });` : [];
  return `catch (${name}) ${block(kept, body({ ...context, locals: [...context.locals, name] }, true))}`;
}

function lexicalBlock(context, body) {
  const name = context.random.chance(0.5) ? binding(context) : `l${context.nextId()}`;
  return block(lexicalDeclaration(context, name), body({ ...context, locals: [...context.locals, name] }, true));
}

export function lexicalDeclaration(context, name) {
  const { random, uses } = context;
  const others = (names) => names.filter((other) => other !== name);
  const value = () => expression({ ...context, locals: others(context.locals), names: others(context.names) });
  return random.choose([
    [4, () => `let ${name} = ${value()};`],
    [2, () => `let ${name};`],
    [!uses.writes && 3, () => `const ${name} = ${value()};`],
    [uses.closures && 2, () => `keep(() => ${name});\nconst ${name} = ${value()};`],
    [uses.closures && 3, () => `const ${name} = ${value()};\nkeep(() => ${name});`],
    [uses.classes && 3, () => `class ${name} { m() { return ${name}.p; } }\n${name}.p = ${value()};\nkeep(call.bind(null, new ${name}()));`],
    [uses.try && !context.ordinary && 1, () => `try { log(${name}); } catch (early) { log(early); }\nlet ${name} = 1;`],
  ]);
}

function varDeclaration(context) {
  const { random, edition } = context;
  const name = random.chance(0.7) ? random.pick(context.vars) : binding(context);
  const value = () => expression(context);
  return random.choose([
    [3, () => `var ${name} = ${value()};`],
    [3, () => `if (coin()) var ${name} = ${value()};`],
    [context.uses.closures && 2, () => `var ${name} = ${value()};\nkeep(function () { return ${name}; });`],
    [1, () => `var ${name};`],
    [1, () => `var ${name} = ${value()}, ${binding(context)};`],
    [1, () => `for (var ${name} in coin() ? { p: 1 } : {}) {}`],
    [0.5, () => `for (var ${name} = (${value()}); false; ) {}`],
    [0.5, () => `try { fail(); } catch (${name}) { var ${name} = ${value()}; }`],
    [edition >= 2015 && 1, () => `if (coin()) var { p: ${name} = ${value()} } = {};`],
    [edition >= 2015 && 0.5, () => `var [${name}] = [${value()}];`],
  ]);
}

function functionDeclaration(context, name = context.random.chance(0.5) ? "h" : binding(context)) {
  const inner = nested(context, { hasArguments: true, hasSuper: false });
  const declaration = context.random.choose([
    [3, () => `function ${name}() { return ${expression(inner)}; }`],
    // In a block, acorn takes a generator named `let` for an error.
    [context.edition >= 2015 && name !== "let" && 0.5, () => `function* ${name}() {}`],
    [!context.strict && 0.2, () => `declared: function ${name}() {}`],
    [1, () => `function ${name}(n) { return n > 0 ? ${name}(n - 1) : ${expression(inner)}; }`],
  ]);
  return context.random.pick([`${declaration}\nkeep(${name});`, `log(${name}(2));\n${declaration}`]);
}

/** In sloppy code this also declares a `var`, unless a parameter or a `let` has the name. */
function blockFunction(context) {
  const name = context.random.chance(0.4) ? "h" : binding(context);
  const declaration = context.random.choose([
    [4, () => `if (coin()) ${block(functionDeclaration(context, name))}`],
    [1, () => `switch (coin()) ${block("case true:", functionDeclaration(context, name))}`],
    [!context.strict && 0.3, () => `if (coin()) function ${name}() {}`],
  ]);
  return `log(${name});\n${declaration}\nlog(${name});`;
}
