// Inside the sandbox: starts the worker, and passes on what it prints at a pace that the page can draw.

import { Recorder } from "./transcript.js";

const REPORT_EVERY_MS = 50;

onmessage = ({ data: { runnerScript, program }, ports: [page] }) => {
  onmessage = null;
  const recorder = new Recorder();
  let isReportDue = false;

  function report() {
    isReportDue = false;
    page.postMessage(recorder.transcript());
  }

  try {
    const worker = new Worker(URL.createObjectURL(new Blob([runnerScript], { type: "text/javascript" })));
    worker.onerror = () => page.postMessage(null);
    worker.onmessage = ({ data }) => {
      // From here on, an error is the program's.
      worker.onerror = null;
      recorder.record(data);
      if (!isReportDue) setTimeout(report, REPORT_EVERY_MS);
      isReportDue = true;
    };
    worker.postMessage(program);
  } catch {
    page.postMessage(null);
  }
};
