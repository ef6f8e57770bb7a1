// Vitest reports with the plugin the coverage that it reports without.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { CALLS, LIBRARY, testFile } from "./support/covered.mjs";
import { installed, node, project } from "./support/project.mjs";

const cases = Object.entries(CALLS).flatMap(([name, calls]) =>
  ["js", "ts"].map((extension) => ({ calls, file: `${name.replace(" ", "-")}.${extension}` })),
);
const sourceOf = (file) => (file.endsWith("ts") ? LIBRARY.replaceAll("(n, ", "(n: number, ") : LIBRARY);

function coverage(provider, isLooped) {
  const folder = project({
    ...Object.fromEntries(cases.map(({ file }) => [`src/${file}`, sourceOf(file)])),
    ...Object.fromEntries(cases.map(({ file, calls }) => [`${file}.test.js`, testFile("vitest", `./src/${file}`, calls)])),
    "package.json": { type: "module" },
    "deep.js": "export const down = (n) => n && down(n - 1);",
    "deep.test.js": `import { test } from "vitest"; import { down } from "./deep.js"; test("deep", () => down(${isLooped ? 1e6 : 1}));`,
    "vitest.config.mjs": `import tailloop from "tailloop/vite";
      export default { plugins: [${isLooped} && tailloop()], test: { isolate: false, coverage: { provider: "${provider}", reporter: "json" } } };`,
  });
  node(folder, installed(".bin/vitest"), "run", "--coverage");
  const report = JSON.parse(readFileSync(join(folder, "coverage/coverage-final.json"), "utf8"));

  return (file) => {
    const { s, f, b, statementMap, fnMap, branchMap } = report[join(folder, "src", file)];
    const list = (counts, lineOf) =>
      Object.entries(counts).map(([key, count]) => `${lineOf(key)}: ${[count].flat().map(Boolean).sort()}`).sort().join("; ");
    return {
      statements: list(s, (key) => statementMap[key].start.line),
      functions: list(f, (key) => fnMap[key].loc.start.line),
      branches: list(b, (key) => branchMap[key].loc.start.line),
    };
  };
}

for (const provider of ["v8", "istanbul"]) {
  describe(provider, () => {
    const [without, withPlugin] = [false, true].map((isLooped) => coverage(provider, isLooped));
    for (const { file } of cases) test(file, () => assert.deepEqual(withPlugin(file), without(file)));
  });
}
