// Times ESLint with its recommended rules over a folder, with the loading of its plugins.
import { existsSync } from "node:fs";
import { join } from "node:path";

const load = async (name) => (await import(name)).default;

const CONFIGS = {
  none: () => [],
  recommended: async () => [(await load("tailloop/eslint")).configs.recommended],
  bothRules: async () => [...(await CONFIGS.recommended()), { rules: { "tailloop/no-unbounded-recursion": "warn" } }],
};

const [name, folder] = process.argv.slice(2);
const started = performance.now();
const { ESLint } = await import("eslint");
const typed = existsSync(join(folder, "index.ts")) ? (await load("typescript-eslint")).configs.recommended : [];
const overrideConfig = [(await load("@eslint/js")).configs.recommended, ...typed, ...(await CONFIGS[name]())];
await new ESLint({ cwd: folder, overrideConfigFile: true, overrideConfig }).lintFiles(".");
console.log(JSON.stringify(performance.now() - started));
