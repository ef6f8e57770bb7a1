// The speed of emitted code, against loops written by hand and against the untouched recursion.
import assert from "node:assert/strict";
import { sample } from "../programs/drivers.mjs";
import { AWKWARD, COMMON } from "../programs/shapes.mjs";
import { noMore, VERDICT, within } from "../report/targets.mjs";
import { nanoseconds, size } from "../report/units.mjs";
import { engines, evaluate, loop } from "../support/engines.mjs";
import { inTurns } from "../support/turns.mjs";

const DEEP = 1000;

/** Gives each program's figure for one step. Every sample is a new process, with no JIT feedback yet. */
async function perStep(engine, programs, depth, figure = "time") {
  const results = new Set();
  // A compiler in the background may not be done by the end of the warm-up.
  const flags = [engine.isNode ? "--no-concurrent-recompilation" : "--useConcurrentJIT=false"];
  const take = (source) => () => {
    const { result, value } = evaluate(engine, source, `(${sample})(run, ${depth}, "${figure}")`, flags);
    assert.equal(results.add(result).size, 1, `the versions of this program disagree:\n${source}`);
    return value / Math.max(depth, 1);
  };
  const rivals = Object.fromEntries(Object.entries(programs).map(([name, source]) => [name, take(source)]));
  return inTurns(rivals, { warmUps: 0, turns: figure === "bytes" ? 1 : engine.isNode ? 5 : 3, seconds: 0 });
}

function transformed(shape) {
  const { code, form } = loop(shape.source);
  assert.notEqual(form, "left", `tailloop does not loop the shape "${shape.name}"`);
  return { ...shape, code, form };
}

async function onEngine(engine, common, awkward) {
  const [rows, bars] = [[], []];
  const add = ({ name, form }, depth, against, ours, theirs, verdict, unit = nanoseconds) =>
    rows.push([name, form, depth.toLocaleString("en"), against, unit(ours), unit(theirs), ...verdict]);
  const addTime = (shape, depth, against, { ours, theirs }, bound) =>
    add(shape, depth, against, ours, theirs, within(ours, theirs, engine.isNode && bound));
  const againstRecursion = async (shape, depth, bound) =>
    addTime(shape, depth, "recursion", await perStep(engine, { ours: shape.code, theirs: shape.source }, depth), bound);

  for (const shape of common) {
    const programs = { ours: shape.code, theirs: shape.byHand };
    const isCharted = shape.name === "plain";
    const time = await perStep(engine, { ...programs, ...(isCharted && { recursion: shape.source }) }, DEEP);
    addTime(shape, DEEP, "hand-written loop", time, 1.15);
    if (isCharted) {
      const values = { tailloop: time.ours, "a hand-written loop": time.theirs, "the recursion": time.recursion };
      bars.push({ title: `Emitted code: one step of a sum, ${engine.name}`, unit: nanoseconds, values });
    }
    if (!engine.isNode) continue;
    const { ours, theirs } = await perStep(engine, programs, DEEP, "bytes");
    add(shape, DEEP, "hand-written loop, allocation", ours, theirs, noMore(ours, theirs), size);
  }
  for (const depth of [0, 1]) {
    for (const shape of common) await againstRecursion(shape, depth, shape.form === "inline" && 1.1);
  }
  for (const depth of [DEEP, 0]) {
    for (const shape of awkward) await againstRecursion(shape, depth, depth === DEEP ? 1.5 : shape.name.includes("sloppy") && 1.3);
  }

  const columns = ["Function", "Form", "Depth", "Against", "tailloop", "Other", ...VERDICT];
  const note = "Figures are for one step, or at depth 0 for the call.";
  return { table: { title: `Emitted code on ${engine.name}`, note, columns, rows }, bars };
}

export async function measure() {
  const [common, awkward] = [COMMON.map(transformed), AWKWARD.map(transformed)];
  const results = [];
  for (const engine of engines()) results.push(await onEngine(engine, common, awkward));
  return { tables: results.map(({ table }) => table), bars: results[0].bars };
}
