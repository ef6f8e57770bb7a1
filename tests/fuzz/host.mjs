// The globals that generated programs call. They turn everything that a program can see into log lines.

/** Source text that installs the host afresh. It runs inside the program's realm. */
export const HOST = `(${install})(globalThis, true)`;

/** The same, blind to what compilers and minifiers change freely: names, lengths and kinds of function. */
export const HOST_FOR_BUILDS = `(${install})(globalThis, false)`;

/** What the host logs once a program has done more than any generated one should. */
export const RUNAWAY = "runaway";

function install(global, showsFunctions) {
  "use strict";
  const identities = new Map();
  const swapped = new Map();
  let [fuel, lines, coins] = [0, 0, 1];
  let kept = [];
  let queue = Promise.resolve();

  // Source text and the wording of errors may differ.
  const builtIns = [Array, Set, Map].flatMap(({ prototype }) => Object.values(Object.getOwnPropertyDescriptors(prototype))).map(({ value }) => value);
  Object.defineProperty(Function.prototype, "toString", {
    value() {
      return builtIns.includes(this) ? "function () { [native code] }" : "function";
    },
  });
  Object.defineProperty(Error.prototype, "toString", { value: () => "error" });

  /** Shows a value and its identity, without running any of the program's code. */
  function show(value, depth = 2) {
    if (value === global) return "global";
    if (typeof value === "string" && value.length > 1e5) {
      // It doubles in every round, and would take the process down.
      fuel = 0;
      return "runaway";
    }
    if (Object(value) !== value) return typeof value === "string" ? `"${value.slice(0, 200)}"` : String(value);
    const type = Object.prototype.toString.call(value).slice(8, -1);
    if (type === "Error") return value.name === "RangeError" ? "runaway" : value.name;
    if (!showsFunctions && (typeof value === "function" || typeof Reflect.get(value, "throw") === "function")) return "code";
    if (identities.has(value) && depth < 2 && typeof value === "function") return `#${identities.get(value)}`;
    if (!identities.has(value)) identities.set(value, identities.size);
    const tag = `${type}#${identities.get(value)}`;
    if (depth === 0) return tag;
    const keys = Reflect.ownKeys(value).filter((key) => key !== "caller" && key !== "arguments");
    const fields = keys.map((key) => `${String(key)}: ${show(Reflect.getOwnPropertyDescriptor(value, key).value, depth - 1)}`);
    return `${tag} {${fields.join(", ")}}`;
  }

  /** Logs its arguments and returns the last. */
  function log(...values) {
    if (++lines === 2000) console.log("runaway");
    if (lines >= 2000) throw new RangeError();
    console.log(values.map((value) => show(value)).join(" "));
    return values.at(-1);
  }

  function logOutcome(action) {
    try {
      return log("returned", action());
    } catch (error) {
      log("threw", error);
    }
  }

  /** Calls the kept closures twice, so that each sees what the others wrote. */
  function callKept() {
    const closures = kept;
    fuel = 0;
    for (const closure of [...closures, ...closures]) logOutcome(closure);
    kept = [];
  }

  /** Resumes an iterator as a plan such as "nnt" says (next, return, throw), and then with `next`. */
  const resume = (iterator, plan, step) => iterator[{ r: "return", t: "throw" }[plan[step]] ?? "next"](step);

  Object.assign(global, {
    log,
    logName: (name) => log(showsFunctions && name),
    /** True only so many times in each attempt. Every self call is behind it, so programs end. */
    more: () => fuel-- > 0,
    /** The same irregular booleans in every run. */
    coin: () => (coins = (coins * 75 + 74) % 65537) % 2 === 0,
    keep(closure) {
      kept.push(closure);
      return closure;
    },
    construct: (Class) => new Class(),
    call: (object) => object.m(),
    fail() {
      throw log("failing");
    },
    /** An object that logs being converted, read, iterated and closed. */
    probe: (id) => ({
      valueOf: () => log("valueOf", id),
      get p() {
        return log("get p", id);
      },
      get length() {
        return log("get length", 2);
      },
      get 0() {
        return log("get 0", id);
      },
      *[Symbol.iterator]() {
        try {
          yield log("first", id);
          yield log("second", id + 1);
        } finally {
          log("closed");
        }
      },
    }),
    /** Things with a `map` or a `forEach`, built in or not. */
    items: (kind) =>
      [
        () => [1, 2],
        () => [1],
        () => [],
        () => Object.assign([], { 1: "after a hole", length: 3 }),
        () => new (class Chosen extends Array { static get [Symbol.species]() { return log("species", Array); } })("a", "b"),
        () => new Set([1, 2]),
        () => new Map([["key", "value"]]),
        () => Object.setPrototypeOf({ 0: "like", get length() { return log("length", 1.5); } }, Array.prototype),
        () => new Proxy({}, { get: (_, name) => (callback, second) => log(name, callback.call(second, "foreign"), callback.length) }),
        () => Object.defineProperty([1, 2, 3], 0, { get() { return log("shrinks", (this.length = 2)); } }),
        () => [[1], 2],
        () => null,
      ][kind](),
    /** A wrapper that must see every call. */
    spy: (target) =>
      function (...values) {
        log("spied", this, values.length);
        return Reflect.apply(target, this, values);
      },
    /** Gives what an earlier evaluation passed under this key: a twin with the same code. */
    twin(key, value) {
      const earlier = swapped.get(key) ?? value;
      swapped.set(key, value);
      return earlier;
    },
    attempt(rounds, action, plan) {
      fuel = rounds;
      const result = logOutcome(action);
      if (plan !== undefined && result?.next) {
        for (let step = 0; logOutcome(() => resume(result, plan, step))?.done === false; ) step++;
      }
      callKept();
    },
    /** Attempts run one after another, so that only `countTicks` can see how long each took. */
    attemptAsync(rounds, action, plan, countTicks) {
      queue = queue.then(async () => {
        let [ticks, running] = [0, true];
        const tick = () => running && ++ticks < 10_000 && Promise.resolve().then(tick);
        if (countTicks) tick();
        fuel = rounds;
        try {
          const result = log("resolved", await action());
          for (let step = 0; result?.next && !log(await resume(result, plan, step)).done; ) step++;
        } catch (error) {
          log("rejected", error);
        }
        running = false;
        if (showsFunctions) log("ticks", ticks);
        callKept();
      });
    },
  });
}
