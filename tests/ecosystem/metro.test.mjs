// Metro, with React Native's transformer and preset.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { basename, join } from "node:path";
import { describe, test } from "node:test";
import { APP, APP_ANSWER } from "../hosts/support/app.mjs";
import { BROKEN, BROKEN_REASON, SUM, THROWS } from "../hosts/support/programs.mjs";
import { installed, project, run } from "../hosts/support/project.mjs";
import { recipe } from "../hosts/support/recipes.mjs";

for (const hermesParser of [false, true]) {
  function bundle(files) {
    const config = {
      watchFolders: [installed(".")],
      resolver: { nodeModulesPaths: [installed(".")], useWatchman: false },
      transformer: { babelTransformerPath: installed("@react-native/metro-babel-transformer/src/index.js"), hermesParser },
      maxWorkers: 1,
      cacheStores: [],
    };
    const folder = project({ ...recipe("Metro"), "package.json": {}, "metro.config.js": `module.exports = ${JSON.stringify(config)};`, ...files }, "app-");
    const flags = ["--out", "out.js", "--source-map", "--source-map-url", "out.map", "--minify", "false"];
    const built = run(folder, process.execPath, installed(".bin/metro"), "build", "main.js", ...flags);
    return built.status === 0 ? { folder, ...run(folder, process.execPath, "out.js") } : built;
  }

  describe(hermesParser ? "with Hermes's parser" : "with Babel's parser", () => {
    test("the app runs beside Flow and JSX, and a throw has its line", () => {
      const { folder, stdout, stderr } = bundle({
        ...APP,
        "main.js": `import "./src/index"; import "./typed"; import "./throws";`,
        "typed.js": `// @flow\n${SUM.replace("(n,", "(n: number,")}console.log(sum(3, 0));`,
        "throws.js": `${THROWS}export const unused = () => <b />;`,
        "node_modules/react/package.json": {},
        "node_modules/react/jsx-runtime.js": "",
      });
      assert.equal(stdout, `${APP_ANSWER}\n6\n`, stderr);
      const map = new SourceMap(JSON.parse(readFileSync(join(folder, "out.map"))));
      const frames = [...stderr.matchAll(/at .*out\.js:(\d+):(\d+)/g)].slice(0, 2);
      const origins = frames.map(([, line, column]) => map.findOrigin(Number(line), Number(column)));
      assert.deepEqual(origins.map((it) => `${basename(it.fileName)}:${it.lineNumber}`), ["throws.js:3", "throws.js:7"]);
    });

    test("a broken marker fails the build, and so does a marker in Flow", () => {
      const { output } = bundle({ "main.js": BROKEN });
      for (const part of [/main\.js:4:14/, BROKEN_REASON]) assert.match(output, part);
      assert.match(bundle({ "main.js": `// @flow\n/** @tailrec */\n${SUM.replace("(n,", "(n: number,")}` }).output, /main\.js:3:\d+: this is Flow/);
    });
  });
}
