// Tells a program that has finished from one that waits, which no engine does for us.

const QUIET_MS = 100;

/** Each way to ask for a callback, with the way to take it back. */
const SCHEDULERS = [
  { start: "setTimeout", cancel: "clearTimeout", repeats: false, pool: "timer" },
  { start: "setInterval", cancel: "clearInterval", repeats: true, pool: "timer" },
  { start: "requestAnimationFrame", cancel: "cancelAnimationFrame", repeats: false, pool: "frame" },
];

/** @param {(idle: boolean) => void} onChange */
export function watchActivity(onChange) {
  /** @type {Set<unknown>} */
  const pending = new Set();
  let idle = false;
  let wasActive = true;

  function notice() {
    wasActive = true;
    if (idle) onChange((idle = false));
  }

  setInterval(() => {
    if (!idle && !wasActive && pending.size === 0) onChange((idle = true));
    wasActive = false;
  }, QUIET_MS);

  /** @type {Record<string, any>} */
  const globals = self;
  for (const { start, cancel, repeats, pool } of SCHEDULERS) {
    const [nativeStart, nativeCancel] = [globals[start], globals[cancel]];
    if (!nativeStart) continue;
    globals[start] = (/** @type {unknown} */ callback, /** @type {unknown[]} */ ...rest) => {
      notice();
      if (typeof callback !== "function") return nativeStart(callback, ...rest);
      const id = nativeStart((/** @type {unknown[]} */ ...values) => {
        if (!repeats) pending.delete(pool + id);
        notice();
        callback.apply(globals, values);
      }, ...rest);
      pending.add(pool + id);
      return id;
    };
    globals[cancel] = (/** @type {number} */ id) => {
      pending.delete(pool + id);
      nativeCancel(id);
    };
  }

  // The other usual way to yield to the event loop.
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (/** @type {unknown[]} */ ...values) {
    notice();
    Reflect.apply(postMessage, this, values);
  };

  return {
    notice,
    /** Counts as work until the result is called. */
    hold() {
      const token = {};
      pending.add(token);
      return () => void pending.delete(token);
    },
  };
}
