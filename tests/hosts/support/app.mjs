// The one TypeScript project, with both markers, that every host is given.
import { readFileSync } from "node:fs";

const read = (name) => [name, readFileSync(new URL(`../app/${name}`, import.meta.url), "utf8")];

export const APP = Object.fromEntries(["src/index.ts", "tsconfig.json"].map(read));
export const APP_ANSWER = "500000500000 200000 1000000";

/** Its deep test, for a runner that has `test` and `expect` as globals or in `module`. */
export const appTest = (module) => ({
  "src/index.test.ts": `${module ? `import { expect, test } from "${module}";` : "declare const test: any, expect: any;"}
    import { answer } from "./index";
    test("deep", () => expect(answer).toBe("${APP_ANSWER}"));`,
});
