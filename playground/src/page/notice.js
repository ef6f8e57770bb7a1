// The banner that says what has failed.

import { byId, element } from "./dom.js";

const notice = byId("notice");

export function hideNotice() {
  notice.hidden = true;
}

/** @param {(Node | string)[]} content */
export function showNotice(...content) {
  notice.replaceChildren(...content);
  notice.hidden = false;
}

/**
 * @param {Error} error names the part that did not load
 * @param {() => void} retry
 */
export function showLoadFailure({ message }, retry) {
  const advice = "Check your connection and any content blocker. Your code is kept.";
  showNotice(element("span", {}, `${message} ${advice}`), element("button", { onclick: retry }, "Try again"));
}
