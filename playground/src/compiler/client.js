// The page's side of ./worker.js.

/** @import { Questions } from "./worker.js" */

/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let previous = Promise.resolve();

/**
 * Rejects only if a part of the site does not load. The next question then loads it anew.
 *
 * @template {keyof Questions} Q
 * @param {Q} question
 * @param {Parameters<Questions[Q]>[0]} argument
 * @returns {Promise<Awaited<ReturnType<Questions[Q]>>>}
 */
export function askCompiler(question, argument) {
  const answer = previous.then(() => exchange({ question, argument }));
  previous = answer.catch(() => {
    // A worker remembers an import that has failed.
    worker?.terminate();
    worker = undefined;
  });
  return answer;
}

/**
 * @param {object} message
 * @returns {Promise<any>}
 */
function exchange(message) {
  return new Promise((resolve, reject) => {
    worker ??= new Worker("compiler.js", { type: "module" });
    worker.onerror = () => reject(new Error("The compiler's worker, compiler.js, did not load."));
    worker.onmessage = ({ data }) => ("failure" in data ? reject(new Error(data.failure)) : resolve(data.answer));
    worker.postMessage(message);
  });
}
