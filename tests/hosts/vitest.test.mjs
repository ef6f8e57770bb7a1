// Vitest reports with the plugin the coverage that it reports without.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { CALLS, coverageIn, LIBRARY, testFile } from "./support/covered.mjs";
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
  return coverageIn(folder);
}

for (const provider of ["v8", "istanbul"]) {
  describe(provider, () => {
    const [without, withPlugin] = [false, true].map((isLooped) => coverage(provider, isLooped));
    for (const { file } of cases) test(file, () => assert.deepEqual(withPlugin(file), without(file)));
  });
}
