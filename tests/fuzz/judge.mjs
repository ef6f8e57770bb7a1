// Compares programs with what the CLI makes of them, as they are and after each of the other tools.
import { transformAll, transformOne } from "../support/batch.mjs";
import { BUILDS } from "../support/compilers.mjs";
import { runAll } from "../support/engine.mjs";
import { editionOfOutput, lostComments, parse } from "../support/syntax.mjs";
import { comments, compile } from "../support/typescript.mjs";
import { withNativeLevels, withoutMarkers } from "../support/fixtures.mjs";
import { HOST, HOST_FOR_BUILDS, RUNAWAY } from "./host.mjs";

const READINGS = [
  { fault: "behaviour differs", prefix: "" },
  { fault: "behaviour differs in strict mode", prefix: '"use strict";' },
];

const A_TYPE = "\n;type Typed = 0;\n";

/**
 * Gives each program with its `output`, and either a `fault` with its `detail` or an `outcome`:
 * "rewritten", "unchanged", "rejected" for a broken marker, or "invalid" if the original will not run.
 * `compared` names those of `builds` that get a rewritten program right without tailloop.
 */
export async function judge(programs, builds = []) {
  const cases = programs.map((program, index) => ({
    ...program,
    ...(program.typescript ? { name: `${index}.ts`, source: program.source + A_TYPE } : { name: `${index}.js` }),
    program,
    compared: [],
  }));
  transformAll(cases).forEach((output, index) => (cases[index].output = output));
  const open = () => cases.filter(({ fault, outcome }) => !fault && !outcome);

  for (const each of cases) Object.assign(each, judgeText(each));
  const changed = open();
  transformAll(changed.map(({ name, output }) => ({ name, source: output }))).forEach((again, index) => {
    if (again !== changed[index].output) Object.assign(changed[index], { fault: "a second run changes it", detail: again });
  });
  await judgeBehaviour(open());
  if (builds.length > 0) await judgeBuilds(open(), builds);
  for (const each of open()) each.outcome = "rewritten";
  return cases.map(({ program, ...judged }) => ({ ...judged, source: program.source }));
}

/** Gives a verdict, or else the JavaScript to run for `source` and for `output`. */
function judgeText(program) {
  const { name, source, output, module, syntax } = program;
  if (output === source) return { outcome: "unchanged" };
  if (output === undefined) return judgeRefusal(program);
  if (program.typescript) {
    const [before, after] = [source, output].map((text) => compile(name, text));
    if (before.errors.length > 0) return { outcome: "invalid" };
    if (after.errors.length > 0) return { fault: "does not parse", detail: after.errors.join("\n") };
    return judgeComments(syntax.comments, comments(name, output)) ?? { code: { source: before.code, output: after.code } };
  }
  const parsed = parse(output, { module, edition: editionOfOutput(source, syntax.edition) });
  if (!parsed) return { fault: parse(output, { module }) ? "needs newer syntax" : "does not parse" };
  return judgeComments(syntax.comments, parsed.comments) ?? { code: { source, output } };
}

function judgeRefusal(program) {
  const { status, stderr: detail } = transformOne(program);
  if (status !== 1) return { fault: "crashes", detail };
  const unmarked = transformOne({ ...program, source: withoutMarkers(program.source) });
  if (unmarked.status === 0) return { outcome: "rejected", detail };
  // TypeScript bars some sloppy JavaScript.
  return program.typescript ? { outcome: "invalid", detail } : { fault: "refused", detail };
}

function judgeComments(before, after) {
  const lost = lostComments(before, after);
  return lost.length > 0 ? { fault: "loses comments", detail: lost.join("\n") } : undefined;
}

function job({ module, sharesRealm, nativeLevels }, code = "throw 'a refusal';", prefix = "") {
  const text = nativeLevels === undefined ? code : withNativeLevels(code, nativeLevels);
  // Helpers must not stay behind in a shared realm.
  return { scripts: [prefix + (sharesRealm ? `(function () {${text}\n})();` : text)], module, sharesRealm };
}

async function judgeBehaviour(cases) {
  const isSloppy = ({ module, source }) => !module && !/^(\(function \(\) \{\s*)?"use strict"/.test(source);
  const trials = cases.flatMap((each) => READINGS.slice(0, isSloppy(each) ? 2 : 1).map((reading) => ({ each, ...reading })));
  const run = (some, key) =>
    runAll(
      some.map(({ each, prefix }) => job(each, each.code[key], prefix)),
      { prelude: HOST, patienceMs: 10_000, stopsAtHang: key === "output" },
    );

  (await run(trials, "source")).forEach((result, index) => (trials[index].expected = result));
  for (const { each, prefix, expected } of trials) if (!prefix && !isValid(expected)) each.outcome = "invalid";
  const valid = trials.filter(({ each, expected }) => !each.outcome && isValid(expected));
  // One hang is fault enough, and a broken pass can cause hundreds.
  (await run(valid, "output")).forEach((actual, index) => {
    const { each, fault, expected } = valid[index];
    const detail = firstDifference(expected, actual);
    if (detail && !each.fault) Object.assign(each, { fault, detail });
  });
}

/** A tool that gets the original right must get the output right too. */
async function judgeBuilds(cases, builds) {
  const run = (some, codes) =>
    runAll(some.map((each, index) => job(each, codes[index])), { prelude: HOST_FOR_BUILDS, patienceMs: 2_000 });
  (await run(cases, cases.map(({ code }) => code.source))).forEach((result, index) => (cases[index].expected = result));
  for (const build of builds) {
    const { alone, withTailloop } = BUILDS[build];
    const open = cases.filter(({ fault, expected }) => !fault && isValid(expected));
    const results = await run(open, alone(open));
    const sound = open.filter(({ expected }, index) => !firstDifference(expected, results[index]));
    (await run(sound, withTailloop(sound))).forEach((actual, index) => {
      const detail = firstDifference(sound[index].expected, actual);
      if (detail) Object.assign(sound[index], { fault: `behaviour differs after ${build}`, build, detail });
      else sound[index].compared.push(build);
    });
  }
}

/** The original ran and came to an end. Sloppy-only syntax fails this under the strict reading. */
function isValid({ printed, thrown }) {
  return !["SyntaxError", "RangeError", "a hang"].includes(thrown) && !printed.some((line) => line.includes(RUNAWAY));
}

function firstDifference(...results) {
  const [expected, actual] = results.map(({ printed, thrown }) => [...printed, `(ends with ${thrown ?? "no error"})`]);
  const index = expected.findIndex((line, at) => line !== actual[at]);
  return index < 0 ? undefined : `log line ${index + 1}\n  original: ${expected[index]}\n  output:   ${actual[index]}`;
}
