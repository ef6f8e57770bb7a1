import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../support/cli.mjs";

/** The file that docs/bundlers.md gives under a heading, by its name. */
export function recipe(heading) {
  const manual = readFileSync(join(ROOT, "docs/bundlers.md"), "utf8");
  const [, text, name] = /^```js\n(\/\/ (\S+)\n[^`]*)```/.exec(manual.split(`### ${heading}\n\n`)[1]);
  return { [name]: text };
}
