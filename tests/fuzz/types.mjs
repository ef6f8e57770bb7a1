// Compares what tsc says of typed programs with what it says of their output.
import { transformAll } from "../support/batch.mjs";
import { LINTS, typeErrors } from "../support/typescript.mjs";
import { generateTyped } from "./generate/typed.mjs";

/**
 * Gives the `faults`, and the `counts` of rewritten programs that tsc finds right and wrong. The output
 * must fail `--strict` just where the source does, and pass each set of lints that the source passes.
 */
export function fuzzTypes({ seed, count, stacksafe }) {
  const programs = Array.from({ length: count }, (_, index) => ({ ...generateTyped(seed + index, { stacksafe }), seed: seed + index, name: `${index}.ts` }));
  transformAll(programs).forEach((output, index) => (programs[index].output = output));
  const rewritten = programs.filter(({ source, output }) => output !== undefined && output !== source);
  const check = (files, options) => [files, files.map(({ name, output }) => ({ name, source: output }))].map((all) => typeErrors(all, options));

  const faults = [];
  const report = (program, fault, errors) => faults.push({ ...program, typescript: true, fault, detail: errors.join("\n") });
  const [before, after] = check(rewritten);
  rewritten.forEach((program, index) => {
    if (before[index].length === 0 && after[index].length > 0) report(program, "gains a type error", after[index]);
    if (before[index].length > 0 && after[index].length === 0) report(program, "loses a type error", before[index]);
  });
  const right = rewritten.filter((_, index) => before[index].length + after[index].length === 0);
  for (const lints of LINTS) {
    const [clean, linted] = check(right, lints);
    right.forEach((program, index) => {
      if (clean[index].length === 0 && linted[index].length > 0) report(program, "gains a lint error", linted[index]);
    });
  }
  return { counts: { right: right.length, wrong: before.filter((errors) => errors.length > 0).length }, faults };
}
