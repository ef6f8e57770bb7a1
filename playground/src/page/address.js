// The page's address holds its input, after the `#`, so that no server sees it:
//
//   #code=console.log%281+%2B+2%29&lang=js
//
// It is encoded as a form is (URLSearchParams). `code` is the source. `lang` is js, ts or tsx, and js
// if it is missing or unknown. Other names are ignored. People store these links: keep reading them.

import { isLanguage } from "../compiler/languages.js";

/** @import { Input } from "../compiler/compile.js" */

/** Firefox refuses an address of more than 1 MiB. */
const MAX_LENGTH = 1_000_000;

/**
 * @param {string} hash
 * @returns {Input | null}
 */
export function decode(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const [source, language] = [fields.get("code"), fields.get("lang")];
  return source === null ? null : { source, language: isLanguage(language) ? language : "js" };
}

/**
 * Gives null if the source is too long for an address.
 *
 * @param {Input} input
 */
export function encode({ source, language }) {
  const address = new URL(location.href);
  // `lang` goes last, since chat programs cut a final `.` or `*` off a link.
  const hash = `#${new URLSearchParams({ code: source, lang: language })}`;
  if (hash.length > MAX_LENGTH) return null;
  address.hash = hash;
  return address.href;
}
