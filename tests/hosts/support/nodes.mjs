// The Nodes to test the hook on: NODE_24 names a Node 24, and NODE_22_19 a Node 22.19.
import { describe } from "node:test";
import { printed } from "./project.mjs";

export const REGISTER = ["--import", "tailloop/register"];

const named = Object.keys(process.env).filter((name) => /^NODE(_\d+)+$/.test(name));

/** Calls `suite` with each Node's path and version, or with this one's if none is named. */
export function describeEachNode(suite) {
  for (const node of named.length > 0 ? named.sort().map((name) => process.env[name]) : [process.execPath]) {
    const version = printed(".", node, "--print", "process.versions.node");
    describe(`Node ${version}`, () => suite(node, version));
  }
}
