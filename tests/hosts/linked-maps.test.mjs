// The hook and the esbuild plugin find the maps and the markers that the CLI finds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { tailloop } from "../support/cli.mjs";
import { bundlers } from "./support/bundlers.mjs";
import { SUM, THROWS } from "./support/programs.mjs";
import { load, project, run } from "./support/project.mjs";

const esbuild = await load("esbuild");
const settings = { loader: "ts", sourcemap: true, sourcefile: "../src/main.ts" };
const { code, map } = await esbuild.transform(`type A = 1;\n\n${THROWS}`, settings);

const LINK = "//# sourceMappingURL=main.map\n";
const index = { version: 3, sections: [{ offset: { line: 0, column: 0 }, map: JSON.parse(map) }] };
const inline = (json) => `//# sourceMappingURL=data:application/json;base64,${Buffer.from(json).toString("base64")}`;

const LINKED = {
  "a debug id after its link": [`${LINK}//# debugId=85314830-023f-4cf1-a267-535f4e37bb17\n`, map],
  "a block comment for a link": ["/*# sourceMappingURL=main.map */\n", map],
  sections: [LINK, index],
  "a byte order mark": [LINK, `\uFEFF${map}`],
  "a byte order mark, inline": [inline(`\uFEFF${map}`), ""],
  "a source root": [LINK, { ...index, sections: [{ ...index.sections[0], map: { ...JSON.parse(map), sourceRoot: "../src", sources: ["main.ts"] } }] }],
};

/** Each runs lib/main.js with its stack trace mapped. */
const HOSTS = {
  "the hook": (folder) => run(folder, process.execPath, "--import", "tailloop/register", "lib/main.js"),
  async esbuild(folder) {
    await bundlers.esbuild(folder, { entry: "lib/main.js" });
    return run(folder, process.execPath, "--enable-source-maps", "out/main.cjs");
  },
  "the CLI"(cwd) {
    tailloop(["lib", "-d", "out", "-s"], { cwd });
    return run(cwd, process.execPath, "--enable-source-maps", "out/main.js");
  },
};

for (const [host, execute] of Object.entries(HOSTS)) {
  for (const [kind, [ending, contents]] of Object.entries(LINKED)) {
    test(`${host} follows a map with ${kind}`, async () => {
      const { stderr } = await execute(project({ "lib/main.js": code + ending, "lib/main.map": contents }));
      assert.match(stderr, /the bottom\n +at descend .*é-\w+.src.main\.ts:5:11\)/);
    });
  }

  test(`${host} takes no link from a template`, async () => {
    const { stderr } = await execute(project({ "lib/main.js": `${code}\`\n${LINK.trim()}#\``, "lib/main.map": map }));
    assert.match(stderr, /the bottom\n +at descend .*lib.main\.js:3:11\)/);
  });
}

test("esbuild's map has no contents for a source that came without", async () => {
  const bare = { ...JSON.parse(map), sourcesContent: undefined };
  const folder = project({ "lib/main.js": code + LINK, "lib/main.map": bare });
  await bundlers.esbuild(folder, { entry: "lib/main.js" });
  const { sources, sourcesContent } = JSON.parse(readFileSync(join(folder, "out/main.cjs.map")));
  assert.deepEqual([sources, sourcesContent], [["../src/main.ts"], [null]]);
});

test("in a file that cannot be parsed, a marker is what it is in any other", () => {
  const failsForMarker = (source) => {
    const { stderr } = run(project({ "main.cjs": `${source}\n@@` }), process.execPath, "--import", "tailloop/register", "main.cjs");
    return /SyntaxError: .*main\.cjs:\d+:\d+: /.test(stderr);
  };
  for (const comment of ["/** @tailrec */", "//\u00a0@tailrec", "/*\r * @tailrec\r */", "// @tailrec-not", "// @tailrecé", "// no @tailrec"]) {
    const source = `${comment}\n${SUM}`;
    const [{ functions }] = JSON.parse(tailloop(["--explain", "--format", "json"], { input: source }).stdout).files;
    assert.equal(failsForMarker(source), functions[0].marked, comment);
  }
});
