// `node registry.mjs FOLDER UPSTREAM` serves the tarballs in a folder as an npm registry on
// localhost, and prints its URL. Other packages come from the upstream registry.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";

const [folder, upstream] = process.argv.slice(2);
const bodies = new Map();

const server = createServer(({ url }, response) => {
  if (bodies.has(url)) response.end(bodies.get(url));
  else if (url.includes("tailloop")) response.writeHead(404).end("{}");
  else response.writeHead(307, { location: upstream.replace(/\/$/, "") + url }).end();
});

server.listen(0, "127.0.0.1", () => {
  const origin = `http://127.0.0.1:${server.address().port}`;
  for (const file of readdirSync(folder)) {
    const bytes = readFileSync(join(folder, file));
    const manifest = JSON.parse(execFileSync("tar", ["-xzOf", file, "package/package.json"], { cwd: folder }));
    const { name, version } = manifest;
    const path = `/${name}/-/${file}`;
    const dist = { tarball: origin + path, integrity: `sha512-${createHash("sha512").update(bytes).digest("base64")}` };
    const time = { [version]: new Date(0).toISOString() };
    bodies.set(path, bytes);
    bodies.set(`/${name}`, JSON.stringify({ name, "dist-tags": { latest: version }, time, versions: { [version]: { ...manifest, dist } } }));
  }
  console.log(origin);
});
