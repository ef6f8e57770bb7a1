// tailloop/bun in a Bun from before 1.5, which BUN names, and in a later one.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { APP, APP_ANSWER, appTest } from "./support/app.mjs";
import { BROKEN, BROKEN_FRAME, SUM } from "./support/programs.mjs";
import { installed, node, printed, project, run } from "./support/project.mjs";
import { recipe } from "./support/recipes.mjs";

const RECENT = installed(`@oven/bun-${process.platform}-${process.arch.replace("arm64", "aarch64")}/bin/bun`);
const PRELOAD = recipe("bun run and bun test");

/** Bun has proper tail calls, so only the other marker shows what was done. */
const DEPTH = "/** @stacksafe */\nconst depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));\n";
const PRINTS_DEPTH = `${DEPTH}console.log(String(depth(1e6)));`;

for (const bun of [process.env.BUN, RECENT].filter(Boolean)) {
  const version = printed(".", bun, "--version");
  const output = (files, ...args) => printed(project({ ...PRELOAD, ...files }), bun, ...args);
  const failure = (files, ...args) => {
    const { status, stderr } = run(project({ ...PRELOAD, ...files }), bun, ...args);
    assert.equal(status, 1);
    return stderr;
  };

  describe(`Bun ${version}`, () => {
    test("Bun.build builds the app", () => {
      const folder = project({ ...APP, ...recipe("Bun.build"), "package.json": { type: "module" } });
      printed(folder, bun, "build.mjs");
      assert.equal(node(folder, "dist/index.js"), APP_ANSWER);
    });

    test("the app runs and passes its test, and overflows without the preload", () => {
      assert.equal(output(APP, "src/index.ts"), APP_ANSWER);
      output({ ...APP, ...appTest("bun:test") }, "test");
      assert.match(failure({ ...APP, "bunfig.toml": "" }, "src/index.ts"), /RangeError/);
    });

    test("a broken marker fails a build and a run", () => {
      const files = { "src/index.ts": BROKEN, ...recipe("Bun.build") };
      for (const stderr of [failure({ ...files, "bunfig.toml": "" }, "build.mjs"), failure(files, "src/index.ts")]) {
        for (const part of [/index\.ts:4:14/, BROKEN_FRAME]) assert.match(stderr, part);
      }
    });

    test("a file is looped however it is reached, and one that never loads may be broken", () => {
      const files = {
        "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./lib/*"] } } },
        "main.ts": `import "./lib/a"; import "@/b"; require("./lib/c"); await import("./lib/" + ["d"][0]); if (!Bun) await import("./broken");`,
        "broken.ts": BROKEN,
        ...Object.fromEntries(["a.ts", "b.tsx", "c.js", "d.mjs"].map((name) => [`lib/${name}`, `${PRINTS_DEPTH} export {};`])),
      };
      assert.equal(output(files, "main.ts"), Array(4).fill("1000000").join("\n"));
    });

    test("CommonJS stays CommonJS, and its marker is honoured or fails", () => {
      const main = `import it from "./it"; console.log(it.answer, require("./it").answer);`;
      assert.equal(output({ "main.ts": main, "it.js": `${SUM}module.exports = { answer: String(sum(3, 0)) };` }, "main.ts"), "6 6");
      const marked = { "main.ts": main, "it.js": `${DEPTH}exports.answer = String(depth(1e6));` };
      if (bun === RECENT) assert.equal(output(marked, "main.ts"), "1000000 1000000");
      else assert.match(failure(marked, "main.ts"), /it\.js: the file's marker cannot be honoured.*CommonJS/);
    });

    test("a script that is imported as text keeps its text", () => {
      const files = { "src/index.ts": `import text from "./sum.js" with { type: "text" }; console.log(text);`, "src/sum.js": `export ${SUM}` };
      const folder = project({ ...PRELOAD, ...files, ...recipe("Bun.build") });
      printed(folder, bun, "build.mjs");
      for (const file of ["src/index.ts", "dist/index.js"]) assert.equal(printed(folder, bun, file), `export ${SUM}`.trim());
    });

    test("Bun.plugin's options replace the defaults", () => {
      const files = {
        "bunfig.toml": `preload = ["./own.js"]`,
        "own.js": `import tailloop from "tailloop/bun"; Bun.plugin(tailloop({ exclude: "**/left.js" }));`,
        "main.js": `import { sum } from "./left.js"; console.log(String(/_again/.test(sum))); ${PRINTS_DEPTH}`,
        "left.js": `export ${SUM}`,
      };
      assert.equal(output(files, "main.js"), "false\n1000000");
    });
  });
}
