// Inside the sandbox: starts the worker, and passes on its latest transcript at a pace that the page
// can draw. Null says that there is no worker.

const REPORT_EVERY_MS = 80;

onmessage = ({ data: { runnerScript, program }, ports: [page] }) => {
  onmessage = null;
  /** @type {unknown} */
  let unreported;

  function report() {
    page.postMessage(unreported);
    unreported = undefined;
  }

  try {
    const worker = new Worker(URL.createObjectURL(new Blob([runnerScript], { type: "text/javascript" })));
    worker.onerror = () => page.postMessage(null);
    worker.onmessage = ({ data }) => {
      // From here on, an error is the program's.
      worker.onerror = null;
      if (!unreported) setTimeout(report, REPORT_EVERY_MS);
      unreported = data;
    };
    worker.postMessage(program);
  } catch {
    page.postMessage(null);
  }
};
