// Runs one program and posts what it prints and throws.

/** A loop that prints would otherwise flood the page. */
let linesLeft = 200;

console.log = console.info = console.warn = console.error = (...values) => {
  if (linesLeft-- > 0) postMessage({ line: linesLeft ? values.map(format).join(" ") : "…" });
};

/** @param {unknown} value */
function format(value) {
  try {
    const isData = typeof value === "object" && !(value instanceof Error);
    return isData ? JSON.stringify(value) : String(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/** @param {unknown} error */
function fail(error) {
  postMessage({ line: format(error), threw: true });
}

onunhandledrejection = ({ reason }) => fail(reason);
addEventListener("error", ({ error }) => fail(error));

onmessage = async ({ data: code }) => {
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  try {
    if (/^\s*(?:import|export)\b/m.test(code)) await import(url);
    else /** @type {any} */ (self).importScripts(url);
  } catch (error) {
    fail(error);
  }
  // After the program's microtasks.
  setTimeout(() => postMessage({ done: true }));
};
