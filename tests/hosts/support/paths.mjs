import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../support/cli.mjs";

/** The folder under tests/ whose hosts are wanted. */
const SUITE = process.env.TAILLOOP_HOSTS ?? "hosts";

/** The package that lists the hosts. */
export const TEMPLATE = join(ROOT, "tests", SUITE, "project");

/** Links to the folder where the hosts are installed. */
export const LINK = join(ROOT, "target", SUITE);

/** The path of each packed tarball, by package name. */
export function tarballs() {
  const dist = join(ROOT, "target/dist");
  return Object.fromEntries(readdirSync(dist).map((file) => [file.replace(/-\d.*/, ""), join(dist, file)]));
}
