// Typed programs, for tsc to check before and after. Some have a mistake, which it must still find.
import { Random } from "./random.mjs";

const PRELUDE = `export type List<T> = { head: T; tail: List<T> | null };
export type Result = { ok: string; rest?: undefined } | { ok?: undefined; rest: Result[] };
export declare function more(): boolean;
export declare function use(...values: unknown[]): void;
export declare function fail(): never;`;

/** For each kind of parameter: how it is declared, how the body uses it, and right and wrong arguments. */
const PARAMETERS = [
  (p) => ({ declared: `${p}: number`, use: `${p}.toFixed()`, right: [p, `${p} - 1`, "0"], wrong: [`"" + ${p}`, "undefined"] }),
  (p) => ({ declared: `${p}: "up" | "down"`, use: `${p}.length`, right: [p, '"up"', `${p} === "up" ? "down" : ${p}`], wrong: ['"left"'] }),
  (p) => ({ declared: `${p}: string | number`, use: `typeof ${p} === "string" && ${p}.length`, right: [p, "1", `String(${p})`], wrong: ["null"] }),
  (p) => ({ declared: `${p}: [number, string]`, use: `${p}[1].length`, right: [p, `[${p}[0], "a"]`], wrong: ["[1]"] }),
  (p) => ({ declared: `${p}: Set<string>`, use: `${p}.size`, right: [p, "new Set()"], wrong: ["new Set([1])"] }),
  (p) => ({ declared: `${p}: (x: number) => string`, use: `${p}(1)`, right: [p, "(x) => x.toFixed()", `(x) => ${p}(x)`], wrong: ["(x) => x"] }),
  (p) => ({ declared: `${p}: List<number> | null`, use: `${p}?.head`, right: [p, `${p} && ${p}.tail`, "null"], wrong: [`${p}.tail`] }),
  (p) => ({ declared: `{ ${p} }: { ${p}: number }`, use: p, right: [`{ ${p} }`, `{ ${p}: 1 }`], wrong: [`{ ${p}, extra: 1 }`] }),
  (p) => ({ declared: `${p}: T`, generic: true, use: p, right: [p], wrong: [] }),
  (p) => ({ declared: `${p}: List<T>`, generic: true, use: `${p}.head`, right: [p, `${p}.tail ?? ${p}`], wrong: [`${p}.tail`] }),
];

const OPTIONAL_PARAMETERS = [
  (p) => ({ declared: `${p} = 0`, use: `${p}.toFixed()`, right: [p, `${p} + 1`, "undefined"], wrong: ['"1"'] }),
  (p) => ({ declared: `${p}?: string`, use: `${p}?.length`, right: [p, '"a"', "undefined"], wrong: ["1"] }),
  (p) => ({ declared: `${p}: string[] = []`, use: `${p}.length`, right: [p, `[...${p}, "a"]`, "[]"], wrong: ["[1]"] }),
  (p) => ({ declared: `${p}: (a: number) => boolean = (a) => a > 0`, use: `${p}(1)`, right: [p, "(a) => a < 0"], wrong: ["1"] }),
  (p) => ({ declared: `{ ${p} }: { ${p}?: number } = {}`, use: p, right: [`{ ${p} }`, "{}"], wrong: ["1"] }),
];

const REST = { declared: "...rest: number[]", use: "rest.length", right: ["...rest", "1, 2", "0, ...rest"], wrong: ['"a"'] };

const RESULTS = [
  { type: "string", right: ['"done"'], wrong: ["1"] },
  { type: '"yes" | "no"', right: ['"yes"'], wrong: ['"maybe"'] },
  { type: "{ on(x: number): number } | false", right: ["{ on(x) { return x; } }", "false"], wrong: ["true"] },
  { type: "number | undefined", right: ["1", "undefined"], wrong: ['"1"'] },
  { type: "void" },
];

/** What calls for one form of loop or another. `use` gives the use of some parameter. */
const STATEMENTS = [
  (use) => `use(${use});`,
  (use) => `use(() => ${use});`,
  (use) => `{ const local = ${use}; use(() => local); }`,
  (use) => `{ let count = 0; use(() => [count++, ${use}]); }`,
  (use) => `var old = ${use}; use(old);`,
  (use) => `function inner() { return ${use}; } use(inner);`,
  (use) => `class Local { value = ${use}; } use(Local);`,
  () => "if (more()) fail();",
];

/** The program for a seed: `{ source }`. */
export function generateTyped(seed, { stacksafe = false } = {}) {
  const random = new Random(seed);
  const parameters = [
    ...random.some(0, 3, (index) => random.pick(PARAMETERS)(`p${index}`)),
    ...random.some(0, 2, (index) => ({ ...random.pick(OPTIONAL_PARAMETERS)(`q${index}`), optional: true })),
    ...(random.chance(0.12) ? [{ ...REST, optional: true }] : []),
  ];
  const kind = random.choose([[8, () => "plain"], [!stacksafe && 1.5, () => "async"], [1, () => "generator"]]);
  const context = { random, parameters, kind, stacksafe, result: random.pick(RESULTS), mistakes: random.chance(0.4) ? 1 : 0 };
  return { source: `${PRELUDE}\n${definition(context)}\n` };
}

/** One of `right`, or now and then the program's one mistake. */
function rightOrWrong(context, { right, wrong }) {
  if (context.mistakes === 0 || wrong.length === 0 || !context.random.chance(0.3)) return context.random.pick(right);
  context.mistakes--;
  return context.random.pick(wrong);
}

function definition(context) {
  const { random, parameters, kind, result } = context;
  const generics = parameters.some(({ generic }) => generic) ? "<T,>" : "";
  const type = { plain: result.type, async: `Promise<${result.type}>`, generator: `Generator<number, ${result.type}>` }[kind];
  const list = parameters.map(({ declared }) => declared).join(", ");
  const signature = `${generics}(${list}): ${type}`;
  const [async, star] = [kind === "async" ? "async " : "", kind === "generator" ? "*" : ""];
  const promise = context.stacksafe ? "/** @stacksafe */ " : "/** @tailrec */ ";
  const marker = kind === "plain" && !context.stacksafe ? "" : promise;
  const hasDefault = list.includes(" = ");
  const declaration = (callees) => `${marker}export ${async}function${star} f${signature} ${body(context, callees)}`;
  const method = (name, callees) => `${promise}${async}${star}${name}${signature} ${body(context, callees)}`;
  const links = (name) => [{ right: [`this.${name}`, `this.self.${name}`, `this.next!.${name}`], wrong: [`this.next.${name}`] }];
  const owner = (member) => `export class Owner { next?: Owner; self: Owner = this; ${member} }`;
  return random.choose([
    [5, () => declaration(["f", "f", "f?."])],
    [!hasDefault && 1.5, () => `export function f${signature};\n${declaration(["f"])}`],
    [kind !== "generator" && 2, () => `${marker}export const f = ${async}${signature} => ${body(context, ["f"], { arrow: true })};`],
    [kind === "plain" && !hasDefault && !generics && 1.5, () => `${marker}export const f: (${list}) => ${type} = (${list}) => ${body(context, ["f"], { arrow: true })};`],
    [2, () => owner(method("f", links("f")))],
    [kind === "plain" && result.type.endsWith("undefined") && 3, () => owner(method("f", ["this.next?.f", "this.next?.self.f"]))],
    [1, () => owner(`${method("#f", links("#f"))} used = this.#f;`)],
    [1, () => `export const owner = { ${method("f", ["this.f"])} };`],
    [kind === "plain" && 1, () => `${promise}export let f = function ${signature} ${body(context, ["f"])};\nf = f;`],
  ]);
}

function body(context, callees, { arrow = false } = {}) {
  const { random, parameters, kind, result } = context;
  const use = () => (parameters.length > 0 ? random.pick(parameters).use : "0");
  const mayUseArguments = !arrow && kind !== "generator";
  const statements = [...new Set(random.some(0, 2, () => random.pick(STATEMENTS)))].map((make) => make(use()));
  if (mayUseArguments && random.chance(0.1)) statements.push("use(arguments.length);");
  if (kind === "generator") statements.push("yield 1;");
  const call = () => selfCall(context, callees);
  const inCallback = kind === "plain" ? [() => `use([1].map((item) => [\n  item.toFixed(),\n  ${call()},\n]));`] : [];
  if (context.stacksafe) statements.push(random.pick([() => `use([${call()}].map((each) => each));`, ...inCallback])());
  const value = () => rightOrWrong(context, result);
  const ending = result.type === "void" ? dropped(random, call) : returned(random, call, value, result);
  return `{\n${[...statements, ending].join("\n")}\n}`;
}

function selfCall(context, callees) {
  const { random, parameters, kind } = context;
  const choice = random.pick(callees);
  const callee = typeof choice === "string" ? choice : rightOrWrong(context, choice);
  const passed = parameters.slice(0, random.between(parameters.filter(({ optional }) => !optional).length, parameters.length));
  const right = passed.map((parameter) => rightOrWrong(context, parameter)).join(", ");
  const required = parameters.filter(({ optional }) => !optional).map((parameter) => parameter.right[0]);
  const tooFew = required.length > 0 ? [required.slice(0, -1).join(", ")] : [];
  const tooMany = parameters.at(-1)?.declared === REST.declared ? [] : [[...parameters.map((each) => each.right[0]), "0"].join(", ")];
  const list = context.mistakes === 0 ? right : rightOrWrong(context, { right: [right], wrong: [...tooFew, ...tooMany] });
  const isIndirect = callee === "f" && !parameters.some(({ generic }) => generic) && random.chance(0.15);
  const call = isIndirect ? random.pick([`f.call(${["null", list].filter(Boolean)})`, `f.apply(null, [${list}])`]) : `${callee}(${list})`;
  return { plain: call, async: `await ${call}`, generator: `(yield* ${call})` }[kind];
}

function returned(random, call, value, { type }) {
  return random.choose([
    [3, () => `if (!more()) return ${value()};\nreturn ${call()};`],
    [3, () => `return more() ? ${call()} : ${value()};`],
    [1, () => `if (more()) return ${call()};\nelse return more() ? ${value()} : ${call()};`],
    [2, () => `return (more() ? ${value()} : null) ?? ${call()};`],
    [1, () => `return (more() && ${value()}) || ${call()};`],
    [1, () => `return (more() ? ${call()} : ${value()}) as ${type};`],
    [1, () => `return use(), more() ? ${value()} : ${call()};`],
    [1, () => `const side = more() ? "a" : "b";\nswitch (side) { case "a": return ${value()}; case "b": return ${call()}; }`],
    [0.5, () => `if (more()) return ${call()};\nfail();`],
    [0.5, () => `if (more()) return ${call()};\nif (more()) return ${value()};`],
    [0.5, () => `try { return ${value()}; } catch { return ${call()}; }`],
  ]);
}

function dropped(random, call) {
  return random.choose([
    [2, () => `if (more()) ${call()};`],
    [2, () => `if (more()) { ${call()}; return; }\nuse();`],
    [1, () => `more() && ${call()};`],
    [1, () => `more() ? ${call()} : use();`],
    [1, () => `switch (more()) { case true: ${call()}; break; default: use(); }`],
    [1, () => `if (!more()) return;\nreturn ${call()};`],
  ]);
}
