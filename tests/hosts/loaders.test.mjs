// What is particular to webpack and Rspack: caches on the disk, workers, and other loaders.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { ANSWER, DEEP, PRINT, PROBE } from "./support/programs.mjs";
import { installed, node, project } from "./support/project.mjs";

const hosts = {
  webpack: { command: [installed(".bin/webpack")], cache: `{ type: "filesystem", cacheDirectory: cache }` },
  rspack: { command: [installed(".bin/rspack"), "build"], cache: `{ type: "persistent", storage: { type: "filesystem", directory: cache } }` },
};

for (const [name, { command, cache }] of Object.entries(hosts)) {
  /** Gives a function that builds with the options in a new process, and runs the result. */
  function cachedProject(files) {
    const folder = project({
      ...files,
      "package.json": {},
      "src/index.js": `import looped from "./probe.js"; console.log(looped);`,
      "src/probe.js": PROBE,
      [`${name}.config.cjs`]: `const cache = __dirname + "/cache";
        const options = JSON.parse(require("fs").readFileSync("options.json"));
        module.exports = { mode: "production", cache: ${cache}, plugins: [require("tailloop/${name}")(options)] };`,
    });
    const looped = (options) => {
      writeFileSync(join(folder, "options.json"), JSON.stringify(options));
      node(folder, ...command);
      return node(folder, "dist/main.js");
    };
    return { folder, looped };
  }

  describe(name, () => {
    test("the cache follows the options", () => {
      const { looped } = cachedProject();
      const options = [{ mode: "annotated" }, {}, { exclude: "**/probe.js" }, {}];
      assert.deepEqual(options.map(looped), ["false", "true", "false", "true"]);
    });

    test("the cache follows tailloop's version", () => {
      const { folder, looped } = cachedProject();
      const own = join(folder, "node_modules/tailloop");
      cpSync(installed("tailloop"), own, { recursive: true });
      // An earlier version, which loops nothing.
      for (const [file, from, to] of [
        ["package.json", /"version": ".*"/, `"version": "0.0.1"`],
        ["src/build/transform-file.js", /export function transformFile.*/, "$& return;"],
      ]) {
        writeFileSync(join(own, file), readFileSync(join(own, file), "utf8").replace(from, to));
      }
      assert.equal(looped({}), "false");
      cpSync(installed("tailloop"), own, { recursive: true });
      assert.equal(looped({}), "true");
    });

    test("thread-loader may run the loader in a worker", () => {
      const folder = project({
        "src/index.js": DEEP + PRINT,
        [`${name}.config.cjs`]: `const rules = [{ test: /\\.js$/, loader: "thread-loader" }];
          module.exports = { mode: "production", module: { rules }, plugins: [require("tailloop/${name}")()] };`,
      });
      node(folder, ...command);
      assert.equal(node(folder, "dist/main.js"), ANSWER);
    });
  });
}
