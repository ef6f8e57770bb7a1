// Judges a figure against another. Each gives the cells under VERDICT; with no bound, only the ratio.

export const VERDICT = ["Ratio", "Target", "Holds"];

const cells = (ratio, bound, target, holds) => (bound ? [ratio, target, holds ? "yes" : "**no**"] : [ratio, "", ""]);

export function asFast(ours, theirs, bound) {
  const ratio = theirs / ours;
  return cells(`${ratio.toFixed(ratio < 10 ? 2 : 0)}x as fast`, bound, `≥ ${bound}x`, ratio >= bound);
}

export function within(ours, theirs, bound) {
  // What a plugin adds is a difference, which noise can take below zero.
  if (ours < 0 || theirs <= 0) return ["lost in noise", bound ? `≤ ${bound}x` : "", ""];
  return cells(`${(ours / theirs).toFixed(2)}x`, bound, `≤ ${bound}x`, ours / theirs <= bound);
}

export function adds(ours, theirs, milliseconds) {
  return cells(`${(ours - theirs).toFixed(1)} ms more`, milliseconds, `≤ ${milliseconds} ms`, ours - theirs <= milliseconds);
}

export function perItem(milliseconds, count, microseconds) {
  const each = (1000 * milliseconds) / count;
  return cells(`${each.toFixed(1)} µs each`, microseconds, `≤ ${microseconds} µs`, each <= microseconds);
}

export function reaches(ours, theirs, percent) {
  const share = (100 * ours) / theirs;
  return cells(`${Math.floor(share)}%`, percent, `≥ ${percent}%`, share >= percent);
}

/** Bytes a step. An object takes more than eight, so a difference under one is no allocation. */
export function noMore(ours, theirs) {
  const more = Math.round(ours - theirs);
  return cells(`${Math.abs(more)} B ${more < 0 ? "less" : "more"}`, true, "no more", ours - theirs < 1);
}
