// Measures rivals in turns, so that a slow spell of the machine falls on all of them.

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Takes `{ name: () => figure }` and gives `{ name: median }`. After `warmUps` turns that do not
 * count, it takes at least `turns` turns, and more until `seconds` have passed.
 */
export async function inTurns(rivals, { warmUps = 1, turns = 5, seconds = 2 } = {}) {
  const names = Object.keys(rivals);
  for (let turn = 0; turn < warmUps; turn++) for (const name of names) await rivals[name]();

  const figures = Object.fromEntries(names.map((name) => [name, []]));
  const deadline = performance.now() + seconds * 1000;
  for (let turn = 0; turn < turns || performance.now() < deadline; turn++) {
    // Nobody always runs in the wake of the same rival.
    for (const name of turn % 2 ? names.toReversed() : names) figures[name].push(await rivals[name]());
  }
  return Object.fromEntries(names.map((name) => [name, median(figures[name])]));
}
