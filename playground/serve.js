// Serves the built site on this machine: node playground/serve.js [FOLDER]

import { createServer } from "node:http";
import sirv from "sirv";

import { SITE } from "./build/paths.js";

const server = createServer(sirv(process.argv[2] ?? SITE, { dev: true }));

server.on("error", (error) => {
  console.error(`error: ${error.message}\nSet PORT to pick another port.`);
  process.exitCode = 1;
});
server.listen(Number(process.env.PORT ?? 8080), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`The playground is at http://127.0.0.1:${port}/`);
});
