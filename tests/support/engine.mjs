// Runs programs in a worker, which bounds their stack, memory and time: a wrong loop often never ends.
import { Worker } from "node:worker_threads";

/**
 * Gives `{ printed, thrown }` for each job: its `console.log` lines, and the name of an uncaught error.
 *
 * A job is `{ scripts, module, depth, sharesRealm }`. Its scripts run in order, after `prelude`, in a
 * realm that has `depth` as the global `DEPTH`. The realm is new unless the job agrees to share one.
 * With `stopsAtHang`, the jobs after one that hangs or runs out of memory get no result.
 */
export async function runAll(jobs, { prelude = "", stackSizeMb = 1, patienceMs = 60_000, stopsAtHang = false } = {}) {
  const results = [];
  while (results.length < jobs.length) {
    const worker = new Worker(new URL("engine-worker.mjs", import.meta.url), {
      workerData: { prelude, jobs: jobs.slice(results.length) },
      execArgv: ["--experimental-vm-modules", "--no-warnings"],
      // Every minor collection scans the whole stack, so deep recursion wants few of them.
      resourceLimits: { stackSizeMb, maxYoungGenerationSizeMb: 192, maxOldGenerationSizeMb: 1024 },
    });
    const fate = await collect(worker, results, patienceMs);
    if (results.length < jobs.length) results.push({ printed: [], thrown: fate });
    if (stopsAtHang) break;
  }
  return results;
}

/** Gathers results until the worker ends, and tells what would have ended it early. */
function collect(worker, results, patienceMs) {
  return new Promise((resolve, reject) => {
    let fate = "a hang";
    const watchdog = setTimeout(() => worker.terminate(), patienceMs);
    worker.on("message", (result) => {
      results.push(result);
      watchdog.refresh();
    });
    worker.on("error", (error) => {
      if (error.code === "ERR_WORKER_OUT_OF_MEMORY") fate = "out of memory";
      else reject(error);
    });
    worker.on("exit", () => {
      clearTimeout(watchdog);
      resolve(fate);
    });
  });
}
