// Times Babel over a folder, with the loading of its plugins.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { BENCH } from "../support/paths.mjs";

const PLUGINS = { none: [], tailloop: ["module:tailloop/babel"] };

const [name, folder] = process.argv.slice(2);
const files = readdirSync(folder, { recursive: true }).filter((file) => /\.[jt]s$/.test(file));
const started = performance.now();
const { transformFileSync } = await import("@babel/core");
const presets = ["@babel/preset-env", "@babel/preset-typescript"];
const options = { cwd: BENCH, configFile: false, babelrc: false, targets: "defaults", presets, plugins: PLUGINS[name] };
for (const file of files) transformFileSync(join(folder, file), options);
console.log(JSON.stringify(performance.now() - started));
