// Scores tailloop and the peers on fixtures/conformance.
import { isDeepStrictEqual } from "node:util";
import { transformAll } from "../../tests/support/batch.mjs";
import { runAll } from "../../tests/support/engine.mjs";
import { loadFixtures } from "../../tests/support/fixtures.mjs";
import { TOOLS } from "../support/tools.mjs";

const [SHALLOW, DEEP] = [50, 200_000];
const PEERS = { babel5: "Babel 5.8.38, `es6.tailCall`", babelPlugin: "babel-plugin-tailcall-optimization" };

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

function attempt(transform, source) {
  try {
    return transform(source);
  } catch {
    return undefined;
  }
}

export async function measure() {
  const fixtures = loadFixtures().filter(({ name }) => name.startsWith("conformance/") && !name.includes("/stacksafe/"));
  const cases = await execute(fixtures.map((each) => ({ ...each, code: each.source })), "wanted", SHALLOW);
  const loops = await execute(cases.filter(mustLoop), "wantedDeep", DEEP, { stackSizeMb: 1024 });
  const originals = [...loops, ...cases.filter((each) => !mustLoop(each))];

  const rows = [["tailloop", ...(await score(originals, transformAll(originals)))]];
  for (const [tool, name] of Object.entries(PEERS)) {
    const transform = TOOLS[tool]();
    rows.push([name, ...(await score(originals, originals.map(({ source }) => attempt(transform, source))))]);
  }
  const note = `${cases.length} cases, model-labelled, of which ${loops.length} can be looped. Wrong: the output \
behaves differently. Refused: the tool fails on the file. Looped: right at depth 200,000 on a 1 MB stack.`;
  return { tables: [{ title: "Conformance", note, columns: ["Tool", "Wrong", "Refused", "Looped"], rows }] };
}
