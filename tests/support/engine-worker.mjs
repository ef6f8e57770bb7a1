// The worker behind engine.mjs.
import { setImmediate as microtasksDone } from "node:timers/promises";
import vm from "node:vm";
import { parentPort, workerData } from "node:worker_threads";

const prelude = new vm.Script(workerData.prelude);
const newRealm = () => vm.createContext(vm.constants.DONT_CONTEXTIFY);
const sharedRealm = newRealm();
let result;

function recordThrow(error) {
  result.thrown ??= String(error?.name ?? error);
}

/** A module can import only itself, under any name. */
async function runModule(code, realm) {
  const module = new vm.SourceTextModule(code, { context: realm });
  await module.link(() => module);
  module.evaluate().catch(recordThrow);
}

async function run({ scripts, module, depth, sharesRealm }) {
  result = { printed: [], thrown: undefined };
  const realm = sharesRealm ? sharedRealm : newRealm();
  const timers = [];
  realm.DEPTH = depth;
  realm.console = { log: (...values) => void result.printed.push(values.map(String).join(" ")) };
  realm.queueMicrotask = queueMicrotask;
  realm.setTimeout = (callback) => timers.push(callback);
  prelude.runInContext(realm);
  const globals = Object.keys(realm);
  try {
    for (const code of scripts) {
      if (module) await runModule(code, realm);
      else vm.runInContext(code, realm);
    }
    for (await microtasksDone(); timers.length > 0; await microtasksDone()) timers.shift()();
  } catch (error) {
    recordThrow(error);
    await microtasksDone();
  }
  for (const name of sharesRealm ? Object.keys(realm).slice(globals.length) : []) {
    result.printed.push(`leaked the global ${name}`);
    delete realm[name];
  }
  return result;
}

process.on("unhandledRejection", recordThrow);
for (const job of workerData.jobs) parentPort.postMessage(await run(job));
