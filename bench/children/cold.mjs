// Times one tool from its import to its first result.
import { readFileSync } from "node:fs";
import { TOOLS } from "../support/tools.mjs";

const [name, path] = process.argv.slice(2);
const source = readFileSync(path, "utf8");
const started = performance.now();
(await TOOLS[name]())(source);
console.log(JSON.stringify(performance.now() - started));
