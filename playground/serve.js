// Serves the playground: node playground/serve.js [PACKAGE_FOLDER]
//
// The site is static. To host it, copy this folder and unpack the tailloop package into ./tailloop.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const site = import.meta.dirname;
const packageFolder = process.argv[2] ?? join(site, "../npm/tailloop");

const TYPES = new Map([
  [".css", "text/css"],
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".wasm", "application/wasm"],
]);

const server = createServer(async (request, response) => {
  try {
    // `URL` resolves every `..`, and the path is not decoded afterwards.
    const path = new URL(request.url ?? "/", "http://localhost").pathname.replace(/\/$/, "/index.html");
    const inPackage = /^\/tailloop\/(.*)/.exec(path);
    const body = await readFile(inPackage ? join(packageFolder, inPackage[1]) : join(site, path));
    response.writeHead(200, { "content-type": TYPES.get(extname(path)) ?? "text/plain" }).end(body);
  } catch {
    response.writeHead(404).end("Not found");
  }
});

server.listen(Number(process.env.PORT ?? 8080), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`The playground is at http://127.0.0.1:${port}/`);
});
