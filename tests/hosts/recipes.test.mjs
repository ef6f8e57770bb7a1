// The recipes of docs/bundlers.md, through each host's own command.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ANSWER, DEEP, PRINT } from "./support/programs.mjs";
import { installed, node, project } from "./support/project.mjs";
import { recipe } from "./support/recipes.mjs";

const SWC = `const { code } = require("@swc/core").transformFileSync("src/index.js");
  fs.mkdirSync("dist"), fs.writeFileSync("dist/index.js", code);`;

const commands = {
  Vite: [installed(".bin/vite"), "build", "--ssr", "src/index.js"],
  Rollup: [installed("rollup/dist/bin/rollup"), "--config"],
  Rolldown: [installed(".bin/rolldown"), "--config"],
  webpack: [installed(".bin/webpack")],
  Rspack: [installed(".bin/rspack"), "build"],
  esbuild: ["build.mjs"],
  swc: ["-e", SWC],
  "Rspack's swc loader": [installed(".bin/rspack"), "build"],
};

for (const [heading, command] of Object.entries(commands)) {
  test(heading, () => {
    const folder = project({ ...recipe(heading), "src/index.js": DEEP + PRINT });
    node(folder, ...command);
    assert.equal(node(folder, join("dist", readdirSync(join(folder, "dist"))[0])), ANSWER);
  });
}
