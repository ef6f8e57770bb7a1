// Any plugin or loader may turn a script into a string, and none says so beforehand. So the original
// of each looped script is kept, and put back if the looped text comes out in quotes.

/** @typedef {{ source: string, looped: string }} Change */

export class Originals {
  /** @type {Map<string, Change>} */
  #changes = new Map();

  /**
   * @param {string} id
   * @param {string} source
   * @param {string | undefined} looped
   */
  keep(id, source, looped) {
    if (looped) this.#changes.set(id, { source, looped });
  }

  /**
   * @param {string} id
   * @param {string} code what the other plugins have made of the looped text
   * @returns {string | undefined} nothing if it is not quoted there
   */
  restore(id, code) {
    const change = this.#changes.get(id);
    if (!change) return;
    const quoted = JSON.stringify(change.looped);
    return code.includes(quoted)
      ? code.replace(quoted, () => JSON.stringify(change.source))
      : undefined;
  }
}
