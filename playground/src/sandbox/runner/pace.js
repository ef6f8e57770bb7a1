// Decides when what was printed is sent on.
//
// A message for every line would make a flood take seconds. But a line that is held back is lost if
// the program then loops for ever, since no timer fires. So only a flood is held back, and a line
// that is unlike the one before it, as an answer is, still goes at once.

const FLOOD_AFTER_LINES = 200;
const MAX_UNLIKE_LINES = 200;
const HOLD_MS = 25;

/** Not the one that counts as the program's work. */
const later = setTimeout.bind(self);

/**
 * @param {(flooding: boolean) => void} send
 * @returns {(text: string) => void} to be told of each line
 */
export function pace(send) {
  let lines = 0;
  let unlikeLines = 0;
  let lastShape = "";
  let lastSent = 0;
  let isTimerSet = false;

  return (text) => {
    if (++lines < FLOOD_AFTER_LINES) return send(false);

    const shape = text.slice(0, 80).replaceAll(/\d+/g, "0");
    const isUnlike = shape !== lastShape && ++unlikeLines <= MAX_UNLIKE_LINES;
    lastShape = shape;
    if (isUnlike || performance.now() - lastSent > HOLD_MS) {
      send(true);
      lastSent = performance.now();
    }
    if (isTimerSet) return;
    isTimerSet = true;
    later(() => {
      isTimerSet = false;
      send(false);
    }, HOLD_MS);
  };
}
