import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../support/cli.mjs";

const manual = readFileSync(join(ROOT, "docs/bundlers.md"), "utf8");

/** The first block of code under a heading of docs/bundlers.md. */
export function codeUnder(heading) {
  return /^```\w+\n(.*?)^```/ms.exec(manual.split(`## ${heading}\n\n`)[1])[1];
}

/** The file that docs/bundlers.md gives under a heading, by its name. */
export function recipe(heading) {
  const text = codeUnder(heading);
  return { [/^(?:\/\/|#) (\S+)\n/.exec(text)[1]]: text };
}
