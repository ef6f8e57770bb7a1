// What a run has printed. Only the end is kept, since that is where the answer or the error is.

/**
 * @typedef {{ level: "log" | "warn" | "error", text: string }} Entry
 *
 * @typedef {string | Entry | { idle: boolean } | { overflowed: true }} RunnerMessage
 * A string is an entry at the level "log", in the form that is cheapest to send.
 *
 * @typedef {object} Transcript
 * @property {Entry[]} entries
 * @property {number} dropped how many entries came before these
 * @property {boolean} idle the program has nothing left to do
 * @property {boolean} overflowed it has thrown a stack overflow that nothing caught
 */

const MAX_ENTRIES = 500;
const MAX_CHARACTERS = 50_000;

export class Recorder {
  /** @type {Transcript} */
  #transcript = { entries: [], dropped: 0, idle: false, overflowed: false };
  #characters = 0;

  /** @param {RunnerMessage} message */
  record(message) {
    if (typeof message === "string") this.#append({ level: "log", text: message });
    else if ("text" in message) this.#append(message);
    else Object.assign(this.#transcript, message);
  }

  transcript() {
    return this.#transcript;
  }

  /** @param {Entry} entry */
  #append(entry) {
    const { entries } = this.#transcript;
    entries.push(entry);
    this.#characters += entry.text.length;
    while (entries.length > MAX_ENTRIES || this.#characters > MAX_CHARACTERS) {
      this.#characters -= entries.shift()?.text.length ?? 0;
      this.#transcript.dropped++;
    }
  }
}
