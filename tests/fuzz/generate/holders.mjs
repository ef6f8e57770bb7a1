// The ways to define the recursive function `f`.
//
// A holder has:
//   callees    how the function calls itself
//   entries    how the program calls it
//   slot       what to assign to so that it calls something else, if anything
//   receivers  objects that make sense as `this`
//   define     gives the definition, from a context
import { recursiveFunction } from "./functions.mjs";
import { block } from "./statements.mjs";

const MARKERS = ["/** @tailrec */ ", "/** @tailrec */\n", "// @tailrec\n", "/* @tailrec */ ", "/**\n * Loops.\n * @tailrec\n */\n"];

function marker({ random, marked, stacksafe }) {
  if (marked) return random.pick(MARKERS).replace("@tailrec", stacksafe ? "@stacksafe" : "@tailrec");
  return random.chance(0.01) ? "/** @notailrec */ " : "";
}

function functionText(context, name = "") {
  const { list, body } = recursiveFunction({ ...context, hasSuper: false });
  return `${context.async ? "async " : ""}function${context.generator ? "*" : ""} ${name}(${list}) ${body}`;
}

function arrowText(context) {
  const { list, body } = recursiveFunction(context, { arrow: true });
  return `${context.async ? "async " : ""}(${list}) => ${body}`;
}

function methodText(context, name) {
  const { list, body } = recursiveFunction({ ...context, hasSuper: true });
  return `${context.async ? "async " : ""}${context.generator ? "*" : ""}${name}(${list}) ${body}`;
}

export function pickHolder(context) {
  const { random, edition, marked } = context;
  // An unmarked public method is left alone, so it is mostly the marked ones that are of interest.
  const methods = marked ? 3 : 0.15;
  return random.choose([
    [7, () => variableHolder(context)],
    [methods, () => objectHolder(context)],
    [edition >= 2015 && methods, () => classHolder(context)],
    [edition >= 2022 && 4, () => privateHolder(context)],
  ]);
}

function variableHolder({ random, edition, generator, module, uses }) {
  const holder = { callees: ["f"], entries: ["f"], slot: "f", receivers: [] };
  const exported = module && random.chance(0.7) ? "export " : "";
  const keyword = exported + random.pick(edition === 5 ? ["var"] : uses.reassign ? ["var", "let"] : ["var", "let", "const"]);
  const defined = (define, changes) => () => ({ ...holder, ...changes, define });
  return random.choose([
    [6, defined((context) => marker(context) + exported + functionText(context, "f"), { hoisted: true })],
    [module && 2, defined((context) => `${marker(context)}export default ${functionText(context, "f")}`, { hoisted: true })],
    [2, defined((context) => `${marker(context)}${keyword} f = ${functionText(context)};`)],
    [0.5, defined((context) => `${keyword} before = 1, f = ${marker(context)}${functionText(context)}, after = f;`)],
    [2, defined((context) => `${keyword} g = ${marker(context)}${functionText(context, "f")};`, { entries: ["g"], slot: "g" })],
    [0.7, defined((context) => `${marker(context)}${keyword} g = ${functionText(context, "f")};`, { entries: ["g"], slot: "g", callees: ["f", "g"] })],
    [0.7, defined((context) => `var f;\n${marker(context)}f = ${functionText(context)};`)],
    [edition >= 2015 && !generator && 4, defined((context) => `${marker(context)}${keyword} f = ${arrowText(context)};`)],
  ]);
}

/** The members that link `owner` and `other`, two receivers that have the method. */
const LINKS = 'owner.next = other;\nother.next = twin("owner", owner);';
const RECEIVERS = ["owner", "other"];

function methodCallees({ random }, name) {
  return random.some(1, 2, () => `${random.pick(["this", "this", "this.next", "owner", "other", "log(this.next)"])}.${name}`);
}

function objectHolder(outer) {
  const { random, edition } = outer;
  const holder = { callees: methodCallees(outer, "f"), entries: ["owner.f", "other.f"], receivers: RECEIVERS };
  const literal = (member) => `var owner = ${block(`p: 1,\n${member},\nq: 2`)};\nvar other = { f: owner.f };\n${LINKS}`;
  const defined = (define) => () => ({ ...holder, slot: random.pick(["owner.f", "other.f"]), define });
  return random.choose([
    [2, defined((context) => literal(`${marker(context)}f: ${functionText(context)}`))],
    [edition >= 2015 && 3, defined((context) => literal(marker(context) + methodText(context, "f")))],
    [1, defined((context) => `var owner = {};\n${marker(context)}owner.f = ${functionText(context)};\nvar other = { f: owner.f };\n${LINKS}`)],
    [2, defined((context) => `function Owner() {}\n${marker(context)}Owner.prototype.f = ${functionText(context)};\n${instances("Owner")}`)],
  ]);
}

const instances = (other) => `var owner = new Owner(), other = new ${other}();\n${LINKS}`;

function classText({ random }, ...members) {
  const base = "class Base { get inherited() { return this; } static get inherited() { return this; } }";
  const head = random.pick(["class Owner", "class Owner", "var Owner = class", "const Owner = class Inner"]);
  return `${base}\n${head} extends Base ${block(members)}${head.includes("=") ? ";" : ""}`;
}

function classHolder(outer) {
  const { random, edition, generator } = outer;
  const prefix = random.chance(0.3) ? "static " : "";
  const override = random.chance(0.4) ? `${prefix}f(...values) { log("override"); return super.f(...values); }` : "";
  const field = edition >= 2022 && !generator && !override && random.chance(0.25);
  return {
    callees: methodCallees(outer, "f"),
    entries: ["owner.f", "other.f"],
    slot: random.pick(["owner.f", "other.f", prefix ? "Owner.f" : "Owner.prototype.f"]),
    receivers: RECEIVERS,
    define(context) {
      const inClass = { ...context, strict: true };
      const member = field ? `f = ${arrowText({ ...inClass, hasArguments: false })};` : methodText(inClass, "f");
      return [
        classText(context, marker(context) + prefix + member),
        `class Other extends Owner { ${override} }`,
        prefix ? `var owner = Owner, other = Other;\n${LINKS}` : instances("Other"),
        "log(Owner, Owner.prototype);",
      ].join("\n");
    },
  };
}

function privateHolder(outer) {
  const prefix = outer.random.chance(0.25) ? "static " : "";
  return {
    callees: methodCallees(outer, "#f"),
    entries: ["owner.enter", "other.enter"],
    receivers: RECEIVERS,
    define: (context) =>
      [
        classText(
          context,
          marker(context) + prefix + methodText({ ...context, strict: true }, "#f"),
          `${prefix}enter(...values) { return this.#f(...values); }`,
        ),
        prefix ? `var owner = Owner, other = Owner;\n${LINKS}` : instances("Owner"),
      ].join("\n"),
  };
}
