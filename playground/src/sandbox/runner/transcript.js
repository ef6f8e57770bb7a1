// What a run has printed. Only the end is kept, since that is where the answer or the error is.

/**
 * @typedef {{ level: "log" | "warn" | "error", text: string }} Entry
 *
 * @typedef {object} Transcript
 * @property {Entry[]} entries
 * @property {number} dropped how many entries came before these
 * @property {boolean} idle the program has nothing left to do
 * @property {boolean} overflowed it has thrown a stack overflow that nothing caught
 * @property {number} [thrownAt] the line of the first error that nothing caught
 * @property {boolean} [flooding] later entries may be held back
 */

const MAX_ENTRIES = 500;
const MAX_CHARACTERS = 50_000;
const MAX_ENTRY_LENGTH = 10_000;

export function createTranscript() {
  /** @type {Transcript} */
  const transcript = { entries: [], dropped: 0, idle: false, overflowed: false };
  const { entries } = transcript;
  let characters = 0;

  /**
   * @param {Entry["level"]} level
   * @param {string} whole
   */
  function append(level, whole) {
    const entry = { level, text: shorten(whole) };
    entries.push(entry);
    characters += entry.text.length;
    while (entries.length > MAX_ENTRIES || characters > MAX_CHARACTERS) {
      characters -= entries.shift()?.text.length ?? 0;
      transcript.dropped++;
    }
    return entry;
  }

  return { transcript, append };
}

/** @param {string} text */
function shorten(text) {
  const excess = text.length - MAX_ENTRY_LENGTH;
  const half = MAX_ENTRY_LENGTH / 2;
  return excess > 0 ? `${text.slice(0, half)}\n… ${excess} more characters …\n${text.slice(-half)}` : text;
}
