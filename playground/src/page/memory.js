// Keeps the input through a reload, and through Back and Forward.

import { decode, encode } from "./address.js";

/** @import { Input } from "../compiler/compile.js" */

/** Browsers refuse a page that rewrites its address too often. */
const ADDRESS_DELAY_MS = 300;
const DRAFT = "tailloop-playground-draft";

/** @type {Input | undefined} */
let unwritten;
let knownHash = location.hash;

/** @returns {Input | null} */
export function recall() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // The address may lack the last keys, or a source that is too long for it.
  const draft = navigation?.type === "reload" ? withStorage((storage) => JSON.parse(storage.getItem(DRAFT) ?? "null")) : null;
  return draft ?? decode(location.hash);
}

/** @param {Input} input */
export function remember(input) {
  withStorage((storage) => {
    // If this one does not fit, no older one may be left to stand for it.
    storage.removeItem(DRAFT);
    storage.setItem(DRAFT, JSON.stringify(input));
  });
  if (!unwritten) setTimeout(writeAddress, ADDRESS_DELAY_MS);
  unwritten = input;
}

/**
 * Makes a change that Back takes back.
 *
 * @param {() => void} change
 */
export function asHistoryStep(change) {
  writeAddress();
  history.pushState(null, "");
  change();
  writeAddress();
}

/** @param {(input: Input | null) => void} listener told of Back, Forward, and a link opened in this tab */
export function onNavigation(listener) {
  addEventListener("hashchange", () => {
    unwritten = undefined;
    knownHash = location.hash;
    listener(decode(location.hash));
  });
}

function writeAddress() {
  // The visitor has gone to another link, and `hashchange` is still on its way.
  if (location.hash !== knownHash) return;
  if (unwritten) history.replaceState(null, "", encode(unwritten) ?? location.pathname + location.search);
  knownHash = location.hash;
  unwritten = undefined;
}

/**
 * Storage may be full or switched off, and the address still works then.
 *
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
