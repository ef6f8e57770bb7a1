/** @typedef {keyof typeof LANGUAGES} Language a file's extension */

export const LANGUAGES = { js: "JavaScript", ts: "TypeScript", tsx: "TSX" };

/**
 * @param {unknown} name
 * @returns {name is Language}
 */
export const isLanguage = (name) => typeof name === "string" && Object.hasOwn(LANGUAGES, name);
