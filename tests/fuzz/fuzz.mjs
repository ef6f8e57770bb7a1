// Runs the fuzzer over a range of seeds.
import { generate } from "./generate/program.mjs";
import { judge } from "./judge.mjs";

const BATCH = 500;

/**
 * Gives the `counts` of each outcome, how many programs were `compared` after each of `builds`, and
 * the `faults`. It stops at the batch that brings `mostFaults`.
 */
export async function fuzz({ seed, count, stacksafe, builds = [], mostFaults = 1, onProgress }) {
  const counts = { rewritten: 0, unchanged: 0, rejected: 0, invalid: 0 };
  const compared = Object.fromEntries(builds.map((build) => [build, 0]));
  const faults = [];
  for (let done = 0; done < count && faults.length < mostFaults; done += BATCH) {
    const seeds = Array.from({ length: Math.min(BATCH, count - done) }, (_, index) => seed + done + index);
    for (const [index, result] of (await judge(seeds.map((each) => generate(each, { stacksafe })), builds)).entries()) {
      if (result.fault) faults.push({ ...result, seed: seeds[index] });
      else counts[result.outcome]++;
      for (const build of result.compared) compared[build]++;
    }
    onProgress?.({ counts, compared, faults });
  }
  return { counts, compared, faults };
}

export function describe({ seed, fault, detail = "", typescript, source, output = "(none)" }) {
  return `seed ${seed}: ${fault}\n${detail}\n--- input${typescript ? " (.ts)" : ""}\n${source.trim()}\n--- output\n${output.trim()}`;
}
