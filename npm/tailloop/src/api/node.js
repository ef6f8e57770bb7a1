// The API in Node, which reads the module on first use and has threads for deep files.

import { createApi } from "./index.js";

/** @import { Reply, Settings } from "./binding.js" */

/** Address space, of which little is ever touched. */
const STACK_MB = 512;

/** Not a file of its own: if that could not be loaded, nothing would end the wait. */
const WORKER = `
  const { url, module, source, settings, port, done } = require("node:worker_threads").workerData;
  import(url)
    .then(({ Binding }) => new Binding(module).ask("analyseOnLargeStack", source, settings))
    .then((reply) => port.postMessage(reply), () => {})
    .finally(() => {
      Atomics.store(done, 0, 1);
      Atomics.notify(done, 0);
    });`;

export const { init, transform, explain, markerSites, loaded } = createApi({
  loadNow() {
    // An import of node:fs would also load its streams and promises, which is slower than all this.
    const { readFileSync } = process.getBuiltinModule("node:fs");
    return readFileSync(new URL("../../tailloop.wasm", import.meta.url));
  },
  onLargeStack,
});

/**
 * How deep a file the caller's stack takes depends on the caller, and on how far V8 has optimised
 * the module. Only a new thread can have a larger one.
 *
 * @param {WebAssembly.Module} module
 * @param {string} source
 * @param {Settings} settings
 * @returns {Reply<"analyse"> | undefined}
 */
function onLargeStack(module, source, settings) {
  const { MessageChannel, Worker, receiveMessageOnPort } =
    process.getBuiltinModule("node:worker_threads");
  const { port1: replies, port2: port } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(4));
  const url = new URL("binding.js", import.meta.url).href;
  try {
    new Worker(WORKER, {
      eval: true,
      workerData: { url, module, source, settings, port, done },
      transferList: [port],
      resourceLimits: { stackSizeMb: STACK_MB },
      // Or it would run the user's `--import`s again.
      execArgv: [],
      env: {},
    }).unref();
  } catch {
    // Threads can be forbidden, as by `--permission`.
    return;
  }
  Atomics.wait(done, 0, 0);
  return receiveMessageOnPort(replies)?.message;
}
