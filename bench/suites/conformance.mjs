// Scores tailloop and the peers on fixtures/conformance.
import { isDeepStrictEqual } from "node:util";
import { transformAll } from "../../tests/support/batch.mjs";
import { runAll } from "../../tests/support/engine.mjs";
import { loadFixtures } from "../../tests/support/fixtures.mjs";
import { TOOLS } from "../support/tools.mjs";

const [SHALLOW, DEEP] = [50, 200_000];
const PEERS = { babel5: "Babel 5.8.38", babelPlugin: "babel-plugin-tailcall-optimization" };
const WITHOUT_THE_PASS = { babel5: { blacklist: ["es6.tailCall"] }, babelPlugin: { plugins: [] } };

/** Adds the result of running `code` to each case, under `key`. */
async function execute(cases, key, depth, options) {
  const results = await runAll(cases.map(({ code, module }) => ({ scripts: [code], module, depth })), options);
  return cases.map((each, index) => ({ ...each, [key]: results[index] }));
}

const mustLoop = ({ expect }) => expect === "loop";

async function score(originals, outputs) {
  const accepted = originals.map((each, index) => ({ ...each, code: outputs[index] })).filter(({ code }) => code);
  const shallow = await execute(accepted, "result", SHALLOW, { patienceMs: 2000 });
  const right = shallow.filter(({ result, wanted }) => isDeepStrictEqual(result, wanted));
  const deep = await execute(right.filter(mustLoop), "result", DEEP, { patienceMs: 10_000 });
  const unlooped = deep.filter(({ result, wantedDeep }) => !isDeepStrictEqual(result, wantedDeep));
  // A case may catch its own overflow, so one counts as wrong only if more stack does not put it right.
  const suspects = unlooped.filter(({ result }) => result.thrown !== "RangeError");
  const retried = await execute(suspects, "result", DEEP, { stackSizeMb: 1024, patienceMs: 10_000 });
  const wrongDeep = retried.filter(({ result, wantedDeep }) => !isDeepStrictEqual(result, wantedDeep));
  return [
    accepted.length - right.length + wrongDeep.length,
    originals.length - accepted.length,
    deep.length - unlooped.length,
  ];
}

function attempt(transform) {
  try {
    return transform();
  } catch {
    return undefined;
  }
}

export async function measure() {
  const fixtures = loadFixtures().filter(({ name }) => name.startsWith("conformance/") && !name.includes("/stacksafe/"));
  const cases = await execute(fixtures.map((each) => ({ ...each, code: each.source })), "wanted", SHALLOW);
  const loops = await execute(cases.filter(mustLoop), "wantedDeep", DEEP, { stackSizeMb: 1024 });
  const originals = [...loops, ...cases.filter((each) => !mustLoop(each))];

  const rows = [["tailloop", originals.length, loops.length, ...(await score(originals, transformAll(originals)))]];
  for (const [tool, name] of Object.entries(PEERS)) {
    const transform = TOOLS[tool]();
    const compile = (some, options) => some.map(({ source }) => attempt(() => transform(source, options)));
    // A case says something about the pass only if its compiler gets it right without the pass.
    const alone = compile(originals, WITHOUT_THE_PASS[tool]).map((code, index) => ({ ...originals[index], code: code ?? "throw 0;" }));
    const fair = (await execute(alone, "result", SHALLOW, { patienceMs: 2000 })).filter(({ result, wanted }) => isDeepStrictEqual(result, wanted));
    rows.push([name, fair.length, fair.filter(mustLoop).length, ...(await score(fair, compile(fair)))]);
  }
  const note = `The cases are model-labelled. A peer is scored on those that its compiler gets right without the pass. \
Wrong: the output behaves differently. Refused: the tool fails on the file. Looped: right at depth 200,000 on a 1 MB stack.`;
  return { tables: [{ title: "Conformance", note, columns: ["Tool", "Cases", "Loopable", "Wrong", "Refused", "Looped"], rows }] };
}
