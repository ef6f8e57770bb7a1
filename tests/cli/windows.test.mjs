// What only Windows needs.
import assert from "node:assert/strict";
import { join, parse } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../support/cli.mjs";
import { PLAIN, project, SUM } from "./project.mjs";

const windowsOnly = { skip: process.platform !== "win32" };

test("wildcards in a path are expanded, and those of --ignore are not", windowsOnly, (t) => {
  const p = project(t, { "[id]/a.js": SUM, "[id]/b.js": SUM, "[id]/c.test.js": SUM, "[id]/d.ts": SUM, "e.test.js": PLAIN });
  p.build(["[id]\\*.js", "--ignore", "*.test.js", "-d", "out"]);
  assert.deepEqual(p.list("out"), ["a.js", "b.js"]);
  assert.match(p.run("*.jsx").stderr, /cannot read \*\.jsx/);
});

test("a map names a source on another drive by its URL", windowsOnly, (t) => {
  const p = project(t);
  if (parse(p.root).root === parse(ROOT).root) return t.skip("the checkout is on the same drive");
  const source = join(ROOT, "fixtures/examples/sum.js");
  p.build([source, "-s", "-o", "a.js"]);
  assert.deepEqual(JSON.parse(p.read("a.js.map")).sources, [pathToFileURL(source).href]);
});

test("an input's map is found by a URL with a drive", windowsOnly, (t) => {
  const map = { version: 3, sources: ["original.ts"], names: [], mappings: "AAAA" };
  const p = project(t, { "a.map": JSON.stringify(map) });
  p.write("a.js", `${SUM}//# sourceMappingURL=${pathToFileURL(p.path("a.map"))}`);
  p.build("a.js -s -o b.js");
  assert.deepEqual(JSON.parse(p.read("b.js.map")).sources, ["original.ts"]);
});
