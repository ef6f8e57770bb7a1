// Gathers the facts that the fixture tests judge, in few runs of the CLI, the engine and tsc.
import { transformAll } from "./batch.mjs";
import { runAll } from "./engine.mjs";
import { MARKERS, withNativeLevels, withoutMarkers } from "./fixtures.mjs";
import { compile, LINTS, typeErrors } from "./typescript.mjs";

const SHALLOW = 50;
const DEEP = 200_000;

/** A twin must be right wherever it takes over. */
export const NATIVE_LEVELS = [0, 1, 2];

export const isPlainJavaScript = ({ name }) => /\.[cm]?js$/.test(name);
export const runnable = (name, code) => (isPlainJavaScript({ name }) ? code : compile(name, code).code);

/** Gives each fixture with its outputs, runs and type errors. */
export async function observe(fixtures) {
  const all = fixtures.map((fixture) => ({ ...fixture, runs: {}, typeErrors: {}, newLints: [] }));
  transform(all, "output", ({ source }) => source);
  transform(all, "secondOutput", ({ output }) => output);
  transform(all, "unmarkedOutput", ({ source }) => (source.match(MARKERS) ? withoutMarkers(source) : undefined));

  const compiled = all.filter(({ output }) => output !== undefined);
  const built = compiled.filter(({ expect }) => !["flat", "collected", "deep"].includes(expect));
  for (const fixture of built.filter(({ source }) => source.includes("@stacksafe"))) {
    for (const levels of NATIVE_LEVELS) fixture[`with ${levels}`] = withNativeLevels(fixture.output, levels);
  }
  const deep = built.filter(({ expect }) => expect === "loop");
  const measured = built.filter(({ prints }) => !prints);
  for (const { prints, runs } of built.filter(({ prints }) => prints)) {
    runs.original = runs.deepOriginal = { printed: prints, thrown: undefined };
  }
  await Promise.all([
    run(1024, [[deep.filter(({ prints }) => !prints), "deepOriginal", "source", DEEP]]),
    run(1, [
      [measured, "original", "source", SHALLOW],
      [built, "unmarkedOutput", "unmarkedOutput", SHALLOW],
      [built, "output", "output", SHALLOW],
      ...NATIVE_LEVELS.map((levels) => [built, `with ${levels}`, `with ${levels}`, SHALLOW]),
      [deep, "deepOutput", "output", DEEP],
      [deep, "deepOriginalOnSmallStack", "source", DEEP],
    ]),
  ]);
  checkTypes(compiled.filter(({ name }) => /\.[cm]?tsx?$/.test(name)));
  return all;
}

function transform(fixtures, key, sourceOf) {
  for (const flags of new Set(fixtures.map(({ flags }) => flags.join(" ")))) {
    const group = fixtures.filter((fixture) => fixture.flags.join(" ") === flags && sourceOf(fixture) !== undefined);
    const files = group.map((fixture) => ({ name: fixture.name, source: sourceOf(fixture) }));
    transformAll(files, group[0]?.flags).forEach((output, index) => (group[index][key] = output));
  }
}

/** Each row is `[fixtures, name of the run, key of the text to run, depth]`. */
async function run(stackSizeMb, rows) {
  const jobs = rows.flatMap(([fixtures, label, key, depth]) =>
    fixtures
      .filter((fixture) => fixture[key] !== undefined)
      .map((fixture) => {
        const code = runnable(fixture.name, fixture[key]);
        return { runs: fixture.runs, label, job: { scripts: [code], module: fixture.module, depth } };
      }),
  );
  const results = await runAll(
    jobs.map(({ job }) => job),
    { stackSizeMb },
  );
  jobs.forEach(({ runs, label }, index) => (runs[label] = results[index]));
}

function checkTypes(fixtures) {
  const versions = fixtures.flatMap((fixture) =>
    ["source", "output", "unmarkedOutput"]
      .filter((key) => fixture[key] !== undefined)
      .map((key) => ({ fixture, key, name: fixture.name, source: fixture[key] })),
  );
  typeErrors(versions).forEach((errors, index) => (versions[index].fixture.typeErrors[versions[index].key] = errors));
  for (const lints of LINTS) {
    const [before, after] = ["source", "output"].map((key) => typeErrors(fixtures.map(({ name, [key]: source }) => ({ name, source })), lints));
    const withoutLine = (error) => error.replace(/^line \d+/, "");
    fixtures.forEach(({ newLints }, index) => {
      newLints.push(...after[index].filter((error) => !before[index].map(withoutLine).includes(withoutLine(error))));
    });
  }
}
