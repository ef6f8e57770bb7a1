// Buttons that copy text.

import { showNotice } from "./notice.js";

const CONFIRM_MS = 1500;

/**
 * @param {HTMLElement} button
 * @param {() => string | null} getText null copies nothing
 */
export function copyOnClick(button, getText) {
  const label = button.textContent;
  button.onclick = async () => {
    const text = getText();
    if (text === null) return;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      return showNotice("The browser does not let this page copy. Select the code, or the address, and copy it yourself.");
    }
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), CONFIRM_MS);
  };
}
