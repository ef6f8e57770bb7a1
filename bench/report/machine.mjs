// Describes the hardware and the versions behind a run.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import os from "node:os";
import { join } from "node:path";
import { BENCH, TAILLOOP } from "../support/paths.mjs";
import { markdown } from "./markdown.mjs";

const version = (program) => spawnSync(program, ["--version"], { encoding: "utf8" }).stdout?.trim();

export function machine() {
  const { dependencies } = JSON.parse(readFileSync(join(BENCH, "package.json"), "utf8"));
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  const rows = [
    ["Hardware", `${os.cpus()[0].model}, ${os.availableParallelism()} cores, ${memory}`],
    ["System", `${os.type()} ${os.machine()}, load ${os.loadavg()[0].toFixed(1)} at the start`],
    ["Programs", [version(TAILLOOP), version("rustc"), `Node ${process.versions.node}`].filter(Boolean).join(", ")],
    ["Peers and inputs", Object.entries(dependencies).map((entry) => entry.join(" ")).join(", ")],
  ];
  return markdown({ title: "Hardware and versions", columns: ["What", "Which"], rows });
}
