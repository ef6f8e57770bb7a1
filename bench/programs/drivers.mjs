// These run inside the engine under test, as text, so they refer to nothing outside themselves.

/** Gives the nanoseconds or the bytes that one call of `run` takes, and a result to compare. */
export function sample(run, depth, figure) {
  const now = typeof preciseTime === "function" ? () => preciseTime() * 1000 : () => performance.now();
  const sorted = (values) => values.sort((a, b) => a - b);
  const median = (values) => sorted(values)[values.length >> 1];
  const result = run(depth, 7);

  // The compiler can neither know the arguments nor drop the results.
  const depths = new Int32Array(8).fill(depth);
  const sink = new Int32Array(1);
  function batch(calls) {
    let total = 0;
    for (let call = 0; call < calls; call++) total = (total + run(depths[call & 7], call & 1023)) | 0;
    sink[0] ^= total;
  }
  function time(calls) {
    const started = now();
    batch(calls);
    return now() - started;
  }

  let calls = 1;
  for (const warm = now() + 70; now() < warm; ) if (time(calls) < 1) calls *= 2;
  if (figure === "time") {
    // The lower quartile, since noise only ever adds time.
    const quartile = sorted(Array.from({ length: 15 }, () => time(calls)))[3];
    return { result, sink: sink[0], value: (quartile * 1e6) / calls };
  }

  // Code that is not yet optimised allocates more. A sample in which the heap shrank met a collection.
  for (const warm = now() + 300; now() < warm; ) batch(calls);
  const { getHeapStatistics } = require("node:v8");
  function growth(count) {
    const before = getHeapStatistics().used_heap_size;
    batch(count);
    return getHeapStatistics().used_heap_size - before;
  }
  const typical = (count) => median(Array.from({ length: 51 }, () => growth(count)).filter((bytes) => bytes >= 0));
  return { result, sink: sink[0], value: Math.max(0, typical(2) - typical(0)) / 2 };
}

/** Runs a recursion that has no end. */
export function overflow(run) {
  try {
    run();
  } catch (error) {
    if (error instanceof RangeError) return;
    throw error;
  }
  throw new Error("the stack did not overflow");
}
