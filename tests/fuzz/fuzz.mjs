// Runs the fuzzer over a range of seeds.
import { generate } from "./generate/program.mjs";
import { judge } from "./judge.mjs";
import { shrink } from "./shrink.mjs";

const BATCH = 1000;

/** Gives the count of each outcome. Throws at the first fault, with a shrunk program in the message. */
export async function fuzz({ seed, count, onProgress }) {
  const counts = { rewritten: 0, unchanged: 0, rejected: 0, invalid: 0 };
  for (let done = 0; done < count; done += BATCH) {
    const seeds = Array.from({ length: Math.min(BATCH, count - done) }, (_, index) => seed + done + index);
    for (const [index, result] of (await judge(seeds.map(generate))).entries()) {
      if (result.fault) throw new Error(describe(seeds[index], await shrink(result)));
      counts[result.outcome]++;
    }
    onProgress?.(counts);
  }
  // A pass that does nothing, or refuses everything, makes no difference either.
  if (count >= BATCH && (counts.rewritten <= count / 2 || counts.rejected + counts.invalid > count / 20)) {
    throw new Error(`too few programs were compared: ${JSON.stringify(counts)}`);
  }
  return counts;
}

export function describe(seed, { fault, detail = "", typescript, source, output = "(none)" }) {
  return `seed ${seed}: ${fault}\n${detail}\n--- input${typescript ? " (.ts)" : ""}\n${source.trim()}\n--- output\n${output.trim()}`;
}
