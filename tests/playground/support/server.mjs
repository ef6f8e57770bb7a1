import { once } from "node:events";
import { createServer } from "node:http";
import { library } from "./libraries.mjs";

/** Not the root, as on most static hosts. */
const BASE = "/some/folder";

/** Serves a folder until the tests end. */
export async function serve(folder) {
  const files = library("sirv")(folder, { dev: true });
  const site = {
    /** Every path that was asked for. */
    requests: [],
    /** Sees each request first, and may delay it, or give a status to refuse it with. */
    gate: null,
  };
  const server = createServer(async (request, response) => {
    site.requests.push(request.url);
    const status = request.url.startsWith(BASE) ? await site.gate?.(request.url) : 404;
    response.setHeader("cache-control", "no-store");
    if (status) return response.writeHead(status).end();
    request.url = request.url.slice(BASE.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}${BASE}/` });
}
