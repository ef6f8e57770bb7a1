// The Nodes to test the hook on: NODE_24 names a Node 24, and NODE_22_19 a Node 22.19.
import { describe } from "node:test";
import { printed } from "./project.mjs";

// From 24 on, Node can hang as it exits on an error if V8 is compiling in the background.
const NO_BACKGROUND_COMPILER = ["--no-concurrent-sparkplug", "--no-concurrent-recompilation"];

export const REGISTER = [...NO_BACKGROUND_COMPILER, "--import", "tailloop/register"];

const named = Object.keys(process.env).filter((name) => /^NODE(_\d+)+$/.test(name)).sort();
const nodes = new Set(named.map((name) => process.env[name]));

/** Calls `suite` with each Node's path and version, or with this one's if none is named. */
export function describeEachNode(suite) {
  for (const node of nodes.size > 0 ? nodes : [process.execPath]) {
    const version = printed(".", node, "--print", "process.versions.node");
    describe(`Node ${version}`, () => suite(node, version));
  }
}
