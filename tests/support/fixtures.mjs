// Loads fixtures/ and keeps its snapshots.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { ROOT } from "./cli.mjs";

const FIXTURES = join(ROOT, "fixtures");
const SNAPSHOTS = join(FIXTURES, "snapshots");
const UPDATING = Boolean(process.env.UPDATE_SNAPSHOTS);

function filesIn(folder) {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  return names
    .filter((name) => /\.([cm]?[jt]sx?|txt)$/.test(name))
    .map((name) => name.replaceAll(sep, "/"))
    .sort();
}

/** Every fixture, with what its `// expect:` line requires. */
export function loadFixtures() {
  return filesIn(FIXTURES)
    .filter((name) => !name.startsWith("snapshots/"))
    .map((name) => {
      const source = readFileSync(join(FIXTURES, name), "utf8");
      const expect = source.match(/\/\/ expect: (loop|same|unchanged|error|flat|collected|deep|type errors)\b/)?.[1];
      assert.ok(expect, `${name} has no "// expect:" line`);
      return {
        name,
        source,
        expect,
        prints: source.match(/(?<=^\/\/ prints: ).*/gm),
        module: /^(import|export)\b/m.test(source),
        flags: name.startsWith("annotated/") ? ["--mode", "annotated"] : [],
      };
    });
}

/** Compares `actual` with the snapshot `name`. `undefined` stands for no snapshot. */
export function assertSnapshot(name, actual) {
  const path = join(SNAPSHOTS, name);
  if (!UPDATING) {
    assert.equal(actual, existsSync(path) ? readFileSync(path, "utf8") : undefined);
  } else if (actual === undefined) {
    rmSync(path, { force: true });
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, actual);
  }
}

/** Requires that every snapshot has one of these names. */
export function assertNoOtherSnapshots(names) {
  for (const name of filesIn(SNAPSHOTS)) if (!names.includes(name)) assertSnapshot(name, undefined);
}

export const MARKERS = /@(?:tailrec|stacksafe)\b/g;

export const withoutMarkers = (source) => source.replaceAll(MARKERS, "unmarked");

/** Output in which a twin takes over after so many levels, so that small programs reach it. */
export const withNativeLevels = (code, levels) => code.replaceAll(/(?<=\b_outerDepth\w*\s*<\s*)256\b|(?<=\bdepth\w*\s*<\s*)3\b/g, levels);
