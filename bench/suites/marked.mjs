// The TypeScript compiler with `@stacksafe` on every function that accepts it, and only twins running.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { withNativeLevels } from "../../tests/support/fixtures.mjs";
import { markAll } from "../support/marking.mjs";
import { MODULES, TAILLOOP, WORK } from "../support/paths.mjs";
import { run } from "../support/processes.mjs";

function compile(compiler, entry) {
  const ts = createRequire(import.meta.url)(compiler);
  const target = ts.ScriptTarget.ES2015;
  const program = ts.createProgram([entry], { strict: true, declaration: true, skipLibCheck: true, types: [], target });
  const files = {};
  program.emit(undefined, (name, text) => (files[name] = text));
  return { files, errors: ts.getPreEmitDiagnostics(program).map(({ code, start }) => [code, start]) };
}

export function measure(inputs) {
  const { label, entry } = inputs.project();
  cpSync(join(MODULES, "typescript"), join(WORK, "marked"), { recursive: true });
  const [original, copy] = [join(MODULES, "typescript"), join(WORK, "marked")].map((root) => join(root, "lib/typescript.js"));

  const { marked, fates } = markAll(readFileSync(original, "utf8"));
  writeFileSync(copy, withNativeLevels(run([TAILLOOP], { input: marked }).stdout, 0));
  const [wanted, got] = [original, copy].map((compiler) => compile(compiler, entry));
  assert.deepEqual(got, wanted);

  const rows = [...new Set(fates)].sort().map((fate) => [fate, String(fates.filter((each) => each === fate).length)]);
  const note = `For ${label} it writes the same ${Object.keys(got.files).length} files as the original.`;
  return { tables: [{ title: "The TypeScript compiler, all marked", note, columns: ["Recursive functions", "Count"], rows }] };
}
