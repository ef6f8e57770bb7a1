// `@stacksafe` against plain recursion, a trampoline and a stack written by hand.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { overflow, sample } from "../programs/drivers.mjs";
import { GENERATOR, GENERATOR_OF_A_TREE, WALKS } from "../programs/walks.mjs";
import { asFast, VERDICT, within } from "../report/targets.mjs";
import { milliseconds, nanoseconds, size } from "../report/units.mjs";
import { engines, evaluate, loop } from "../support/engines.mjs";
import { inTurns } from "../support/turns.mjs";

const MILLION = 1_000_000;
const EFFECT = `const E = require(${JSON.stringify(createRequire(import.meta.url).resolve("effect/Effect"))});`;

const ORDINARY = `(data = ordinary(), (${sample})(() => walk(data), 0, "time"))`;

/** These two run inside the engine, as text. */
function timeOnce(walk, data) {
  const started = Date.now();
  return { result: walk(data), value: Date.now() - started };
}
function heapInUse() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

/** Gives each program's figure. Every sample is a new process. */
function compare(engine, programs, driver, turns) {
  const results = new Set();
  const take = (source) => () => {
    const { result, value } = evaluate(engine, `let data;\n${source}`, driver);
    assert.equal(results.add(result).size, 1, `the versions of this program disagree:\n${source}`);
    return value;
  };
  return inTurns(Object.fromEntries(Object.entries(programs).map(([name, source]) => [name, take(source)])), { warmUps: 0, turns, seconds: 0 });
}

async function rowsOf(engine, { name, data, source, trampoline, byHand }) {
  const program = (code, bottom = "") => `${data}\nfunction bottom() { ${bottom} }\n${code}`;
  const { code } = loop(source);
  const [ours, library] = [program(code), engine.isNode && { trampoline: program(EFFECT + trampoline) }];
  const row = (what, against, unit, figure, other, verdict) => [name, what, against, unit(figure), unit(other), ...verdict];

  const shallow = await compare(engine, { ours, recursion: program(source), ...library }, ORDINARY, 5);
  const deep = await compare(engine, { ours, byHand: program(byHand), ...library }, `(${timeOnce})(walk, deep(${MILLION}))`, 3);
  const rows = [
    row("ordinary", "recursion", nanoseconds, shallow.ours, shallow.recursion, within(shallow.ours, shallow.recursion, engine.isNode && 1.2)),
    row("a million deep", "a stack by hand", milliseconds, deep.ours, deep.byHand, within(deep.ours, deep.byHand)),
  ];
  if (!engine.isNode) return rows;

  const weighing = `let peak;\n${program(code, `peak = (${heapInUse})();`)}\nconst data = deep(${MILLION}), before = (${heapInUse})();`;
  const bytes = evaluate(engine, weighing, `(walk(data), (peak - before) / ${MILLION} + 0 * !data)`, ["--expose-gc"]);
  const cyclic = evaluate(engine, ours, `(${timeOnce})((data) => (${overflow})(() => walk(data)), cyclic()).value`);
  return [
    ...rows,
    row("ordinary", "trampoline", nanoseconds, shallow.ours, shallow.trampoline, asFast(shallow.ours, shallow.trampoline, 4)),
    row("a million deep", "trampoline", milliseconds, deep.ours, deep.trampoline, within(deep.ours, deep.trampoline, 1.2)),
    row("a million deep", "300 bytes a level", size, bytes, 300, within(bytes, 300, 1)),
    row("cyclic", "5 s", milliseconds, cyclic, 5000, within(cyclic, 5000, 1)),
  ];
}

async function generatorRow(engine, name, source, depth, verdict) {
  const { ours, native } = await compare(engine, { ours: loop(source).code, native: source }, `(${sample})(run, ${depth}, "time")`, 3);
  return [name, `depth ${depth.toLocaleString("en")}`, "native `yield*`", nanoseconds(ours), nanoseconds(native), ...verdict(ours, native)];
}

export async function measure() {
  const tables = [];
  for (const engine of engines()) {
    const rows = [];
    for (const walk of WALKS) rows.push(...(await rowsOf(engine, walk)));
    const isLevel = (ours, native) => within(ours, native, engine.isNode && 1.2);
    rows.push(await generatorRow(engine, "generator of 7 nodes", GENERATOR_OF_A_TREE, 3, isLevel));
    rows.push(await generatorRow(engine, "generator of 1,000 items", GENERATOR, 3, isLevel));
    rows.push(await generatorRow(engine, "generator of 1,000 items", GENERATOR, 1000, (ours, native) => asFast(ours, native, engine.isNode && 50)));
    const note = "Ordinary data is a tree of 1,093 nodes, or a list of 80. The trampoline is that of Effect.";
    tables.push({ title: `@stacksafe on ${engine.name}`, note, columns: ["Function", "Data", "Against", "tailloop", "Other", ...VERDICT], rows });
  }
  return { tables };
}
