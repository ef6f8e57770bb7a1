/**
 * Gives the lines as JavaScript counts them, each with its ending.
 *
 * @param {string} text
 */
export function splitLines(text) {
  return text.split(/(?<=\n|\r(?!\n)|[\u2028\u2029])/);
}
