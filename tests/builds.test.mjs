// Every fixture through the tools that run after tailloop or around it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { transformAll } from "./support/batch.mjs";
import { BUILDS } from "./support/compilers.mjs";
import { runAll } from "./support/engine.mjs";
import { loadFixtures, MARKERS, withNativeLevels } from "./support/fixtures.mjs";
import { runnable } from "./support/observe.mjs";
import { depths } from "./support/resources.mjs";

const all = loadFixtures().filter(({ flags }) => flags.length === 0);
transformAll(all).forEach((output, index) => (all[index].output = output));

const changed = all.filter(({ source, output }) => output !== undefined && output !== source);
const fixtures = changed.filter(({ expect, prints }) => ["same", "loop"].includes(expect) && !prints);

/** terser drops a write to a function's own name once nothing reads the name, in any loop. */
const THEIR_BUGS = { terser: ["conformance/binding/named-expression-assigned-inside.js"] };

async function run(some, codes, depth) {
  const jobs = some.map(({ module }, index) => ({ scripts: [withNativeLevels(codes[index] ?? "throw 'a refusal';", 2)], module, depth }));
  const results = await runAll(jobs, { patienceMs: 10_000 });
  return Object.fromEntries(some.map(({ name }, index) => [name, results[index]]));
}

const originals = await run(fixtures, fixtures.map(({ name, source }) => runnable(name, source)), 50);

for (const [build, { alone, withTailloop }] of Object.entries(BUILDS)) {
  test(`${build}: what it gets right alone, it gets right with tailloop`, async (t) => {
    // Compilers and minifiers name functions as they like, so a name that survives does so by chance.
    const fair = fixtures.filter(({ source }) => ["plugin", "plugin first"].includes(build) || !/(?<!error|\be)\.name\b/.test(source));
    const results = await run(fair, alone(fair), 50);
    const sound = fair.filter(({ name }) => isDeepStrictEqual(results[name], originals[name]) && !THEIR_BUGS[build]?.includes(name));
    t.diagnostic(`it gets ${sound.length} of ${fair.length} right alone`);
    assert.ok(sound.length > fair.length / 2);
    const looped = await run(sound, withTailloop(sound), 50);
    assert.deepEqual(sound.map(({ name }) => name).filter((name) => !isDeepStrictEqual(looped[name], originals[name])), []);
  });
}

// Once swc has compiled a namespace or a decorator, the plugin has other code before it.
test("the plugin's tree and the CLI's text behave alike, also where the original overflows", async () => {
  const deep = fixtures.filter(({ expect }) => expect === "loop");
  const texts = BUILDS["plugin first"].alone(deep.map((fixture) => ({ ...fixture, source: fixture.output })));
  const [ofText, ofTree] = await Promise.all([run(deep, texts, 200_000), run(deep, BUILDS["plugin first"].withTailloop(deep), 200_000)]);
  assert.deepEqual(ofTree, ofText);
});

test("the plugin fails wherever a marker fails in the CLI", () => {
  const broken = all.filter(({ expect, source }) => expect === "error" && source.match(MARKERS));
  const outputs = BUILDS["plugin first"].withTailloop(broken);
  assert.deepEqual(broken.filter((_, index) => outputs[index] !== undefined).map(({ name }) => name), []);
});

for (const build of ["swc es5", "babel", "tsc es5", "terser"]) {
  test(`${build}: recursion that is left keeps four fifths of its depth`, () => {
    const deep = changed.filter(({ expect }) => expect === "deep");
    const [before, after] = [BUILDS[build].alone(deep), BUILDS[build].withTailloop(deep)].map((codes) => codes.flatMap(depths));
    assert.ok(before.length > 10);
    assert.deepEqual(after.map((levels, index) => [index, levels / before[index]]).filter(([, share]) => !(share >= 0.8)), []);
  });
}
