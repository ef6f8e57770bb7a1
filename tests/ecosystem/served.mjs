import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { ENV } from "../hosts/support/project.mjs";

const HOST = "127.0.0.1";

/** Starts a server, gives the body of each path, and stops it. */
export async function served(cwd, command, paths) {
  const port = await freePort();
  const server = spawn(process.execPath, [...command, "--host", HOST, "--port", port], {
    cwd,
    env: { ...ENV, HOST, PORT: port },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const closed = once(server, "exit");
  try {
    return await Promise.all(paths.map((path) => body(`http://${HOST}:${port}${path}`)));
  } finally {
    server.kill();
    await closed;
  }
}

async function freePort() {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return String(port);
}

async function body(url) {
  for (let tries = 0; tries < 480; tries++) {
    const response = await fetch(url).catch(() => undefined);
    // A development server answers 503 while it builds.
    if (response && response.status !== 503) return response.text();
    await setTimeout(250);
  }
  throw new Error(`${url} does not answer`);
}
