// Holds every file under fixtures/ to the contract. docs/testing.md describes the format.
import assert from "node:assert/strict";
import { test } from "node:test";
import babel from "babel-core";
import { transformAll, transformOne } from "./support/batch.mjs";
import { runAll } from "./support/engine.mjs";
import { assertNoOtherSnapshots, assertSnapshot, loadFixtures, MARKERS } from "./support/fixtures.mjs";
import { isPlainJavaScript, NATIVE_LEVELS, observe, runnable } from "./support/observe.mjs";
import { collected, depths, inSmallHeap } from "./support/resources.mjs";
import { editionOfOutput, lostComments, parse, parseOldest } from "./support/syntax.mjs";
import * as typescript from "./support/typescript.mjs";

const fixtures = await observe(loadFixtures());
const snapshotName = ({ name, expect }) => (expect === "error" ? `${name}.txt` : name);

const RESOURCE_CHECKS = { flat: checkFlat, collected: checkCollected, deep: checkDepth };

for (const fixture of fixtures) {
  test(fixture.name, () => {
    if (fixture.expect === "error") return checkError(fixture);
    if (fixture.output === undefined) assert.fail(transformOne(fixture, fixture.flags).stderr);
    checkText(fixture);
    checkSyntax(fixture);
    (RESOURCE_CHECKS[fixture.expect] ?? checkBehaviour)(fixture);
    checkTypes(fixture);
    if (fixture.name.startsWith("babel/")) checkAgainstBabel(fixture);
    assertSnapshot(snapshotName(fixture), fixture.output === fixture.source ? undefined : fixture.output);
  });
}

test("every snapshot has a fixture", () => assertNoOtherSnapshots(fixtures.map(snapshotName)));

test("two scripts in one realm keep their guards apart", async () => {
  // Each script takes over a function of the same name, which the other's closure must then call.
  const scripts = ["first", "second"].map(
    (label) => `/** @tailrec */
      function walk(n) { return n === 0 ? "${label}" : walk(n - 1); }
      walk = walk;
      var owner = { /** @tailrec */ run: function (n) { return n === 0 ? "${label}" : owner.run(n - 1); } };
      class Owner_${label} { /** @tailrec */ run(n) { return n === 0 ? "${label}" : this.run(n - 1); } }
      var ${label} = [walk, owner.run, Owner_${label}.prototype.run];`,
  );
  const outputs = transformAll(scripts.map((source, index) => ({ name: `${index}/main.js`, source })));
  const report = `for (const run of [...first, ...second]) console.log(run.call(new Owner_second(), DEPTH));
    console.log(new Owner_first().run(DEPTH));`;
  const [result] = await runAll([{ scripts: [...outputs, report], depth: 200_000 }]);
  assert.deepEqual(result, { printed: [...Array(6).fill("second"), "first"], thrown: undefined });
});

function checkText({ source, output, secondOutput, expect }) {
  if (expect === "unchanged") assert.equal(output, source);
  assert.equal(secondOutput, output);
  if (!/(?<!\r)\n/.test(source)) assert.doesNotMatch(output, /(?<!\r)\n/, "a line ends without CR");
  if (!source.includes("\r")) assert.doesNotMatch(output, /\r/, "a line ends with CR");
  if (!/^\t* +[^ *]/m.test(source) && /^\t/m.test(source)) assert.doesNotMatch(output, /^\t* +[^ *]/m, "spaces indent");
}

function checkSyntax(fixture) {
  const { name, source, output, module } = fixture;
  if (isPlainJavaScript(fixture)) {
    const { edition, comments } = parseOldest(source, { module });
    const parsed = parse(output, { edition: editionOfOutput(source, edition), module });
    assert.ok(parsed, `the output is not ES${edition}, as the input is:\n${output}`);
    assert.deepEqual(lostComments(comments, parsed.comments), []);
  } else {
    assert.deepEqual(typescript.compile(name, output).errors, []);
    assert.deepEqual(lostComments(typescript.comments(name, source), typescript.comments(name, output)), []);
  }
}

function checkBehaviour({ source, expect, runs }) {
  assert.equal(runs.original.thrown, undefined);
  assert.notDeepEqual(runs.original.printed, [], "the fixture prints nothing");
  assert.deepEqual(runs.output, runs.original);
  if (source.match(MARKERS)) assert.deepEqual(runs.unmarkedOutput, runs.original);
  for (const levels of source.includes("@stacksafe") ? NATIVE_LEVELS : []) assert.deepEqual(runs[`with ${levels}`], runs.original);
  if (expect !== "loop") return;
  assert.equal(runs.deepOriginal.thrown, undefined);
  assert.equal(runs.deepOriginalOnSmallStack.thrown, "RangeError", "the original does not overflow");
  assert.deepEqual(runs.deepOutput, runs.deepOriginal);
}

function checkFlat({ name, source, output }) {
  assert.deepEqual(inSmallHeap(runnable(name, output)), { status: 0, stdout: "10000000 rounds\n", stderr: "" });
  assert.match(inSmallHeap(runnable(name, source)).stderr, /heap out of memory|Maximum call stack/);
}

function checkCollected({ name, source, output }) {
  const [before, after] = [source, output].map((code) => collected(runnable(name, code)));
  assert.match(before.stdout, /was collected/, before.stderr);
  assert.deepEqual(after, before);
}

function checkDepth({ name, source, output }) {
  const [before, after] = [source, output].map((code) => depths(runnable(name, code)));
  const shares = before.map((levels, index) => after[index] / levels);
  assert.ok(shares.every((share) => share >= 0.8), `shares of the old depth: ${shares.join(", ")}`);
}

function checkTypes({ expect, typeErrors, newLints }) {
  const wanted = expect === "type errors" ? typeErrors.source.length : 0;
  for (const [version, errors] of Object.entries(typeErrors)) {
    assert.equal(errors.length, wanted, `tsc --strict on the ${version}:\n${errors.join("\n")}`);
  }
  assert.ok(expect === "type errors" ? wanted > 0 : newLints.length === 0, newLints.join("\n"));
}

function checkAgainstBabel({ source, output }) {
  const tokens = (code) => parse(code).tokens.map(({ start, end }) => code.slice(start, end));
  assert.deepEqual(tokens(output), tokens(babel.transform(source, { whitelist: ["es6.tailCall"] }).code));
}

/** The errors point at the lines that end in `//~`, and if there is a marker, it causes them. */
function checkError(fixture) {
  const { status, stdout, stderr } = transformOne(fixture, fixture.flags);
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
  const wanted = fixture.source.split("\n").flatMap((line, index) => (line.endsWith("//~") ? [index + 1] : []));
  const reported = [...stderr.matchAll(/--> .*:(\d+):\d+/g)].map(([, line]) => Number(line));
  assert.deepEqual([...new Set(reported)], wanted, stderr);
  if (fixture.source.match(MARKERS)) assert.ok(fixture.unmarkedOutput, "it also fails without the marker");
  assertSnapshot(snapshotName(fixture), stderr);
}
