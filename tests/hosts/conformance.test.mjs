// The fixtures through the two packages. ../fixtures.test.mjs holds the CLI to them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { transformAll } from "../support/batch.mjs";
import { runAll } from "../support/engine.mjs";
import { loadFixtures } from "../support/fixtures.mjs";
import { HOSTS, load } from "./support/project.mjs";

const { transform } = await load("tailloop");
const swc = await load("@swc/core");
const babel = await load("@babel/core");
process.chdir(HOSTS);

const fixtures = loadFixtures();

test("transform gives the CLI's bytes for every fixture, and fails where it fails", () => {
  for (const mode of ["all", "annotated"]) {
    const expected = transformAll(fixtures, ["--mode", mode]);
    fixtures.forEach(({ name: filename, source }, index) => {
      const output = () => transform(source, { filename, mode }).code;
      if (expected[index] === undefined) assert.throws(output, { file: filename });
      else assert.equal(output(), expected[index], filename);
    });
  }
});

const inSwc = (runPluginFirst) => (source, filename) =>
  swc.transformSync(source, {
    filename,
    isModule: false,
    jsc: { target: "esnext", experimental: { plugins: [["swc-plugin-tailloop", {}]], runPluginFirst } },
  }).code;

const inBabel = (source, filename) =>
  babel.transformSync(source, { filename, sourceType: "script", plugins: ["module:tailloop/babel"] }).code;

const transformers = {
  transform: (source, filename) => transform(source, { filename }).code,
  "the plugin": inSwc(false),
  "the plugin with runPluginFirst": inSwc(true),
  "the Babel plugin": inBabel,
};

const cases = fixtures.filter(({ name }) => name.startsWith("conformance/"));
const runs = cases.flatMap((it) => (it.expect === "loop" ? [50, 200_000] : [50]).map((depth) => ({ ...it, depth })));
const label = ({ name, depth }) => `${name} at depth ${depth}`;

async function results(compile, settings, some = runs) {
  const jobs = some.map(({ name, source, depth }) => ({ scripts: [compile(source, name)], depth }));
  const all = await runAll(jobs, settings);
  return Object.fromEntries(some.map((run, index) => [label(run), all[index]]));
}

const originals = await results((source) => source, { stackSizeMb: 1024 });

for (const [name, compile] of Object.entries(transformers)) {
  test(`the ${cases.length} conformance cases pass through ${name}`, async () => {
    assert.ok(cases.length > 0);
    assert.deepEqual(await results(compile), originals);
  });
}

for (const [name, settings] of Object.entries({
  "an ES5 target": { target: "es5" },
  "the minifier": { target: "esnext", minify: { compress: { toplevel: false }, mangle: true } },
})) {
  test(`with ${name}, the plugin breaks no case that swc alone gets right`, async () => {
    const compile = (plugins) => (source, filename) =>
      swc.transformSync(source, { filename, isModule: false, jsc: { ...settings, experimental: { plugins } } }).code;
    const alone = await results(compile([]), { stackSizeMb: 1024, patienceMs: 5000 });
    // Lowering and minifying name functions as they like, so a name that survives does so by chance.
    const sound = runs
      .filter(({ source }) => !/\.name\b/.test(source))
      .filter((run) => isDeepStrictEqual(alone[label(run)], originals[label(run)]));
    assert.ok(sound.length > runs.length / 2);
    const looped = await results(compile([["swc-plugin-tailloop", {}]]), {}, sound);
    assert.deepEqual(looped, Object.fromEntries(sound.map(label).map((run) => [run, originals[run]])));
  });
}
