// What the Babel and ESLint plugins add to their hosts over a real project, and the `bin` to Node's start.
import { dirname, join } from "node:path";
import { adds, VERDICT, within } from "../report/targets.mjs";
import { milliseconds } from "../report/units.mjs";
import { nodes } from "../support/engines.mjs";
import { MODULES } from "../support/paths.mjs";
import { write } from "../support/inputs.mjs";
import { ask, wallTime } from "../support/processes.mjs";
import { inTurns } from "../support/turns.mjs";

/** The keys are those of the host's script in children/. */
const SETUPS = {
  babel: { tailloop: "Babel with preset-env" },
  eslint: { recommended: "ESLint", bothRules: "ESLint, with `no-unbounded-recursion`" },
};

async function inHost(host, { label, entry }) {
  const names = ["none", ...Object.keys(SETUPS[host])];
  const time = await inTurns(Object.fromEntries(names.map((name) => [name, () => ask(host, name, dirname(entry))])), { turns: 7 });
  return Object.entries(SETUPS[host]).map(([name, setup]) => [
    setup,
    label,
    milliseconds(time[name]),
    milliseconds(time.none),
    ...within(time[name], time.none, 1.1),
  ]);
}

async function throughBin({ name, program }, { label, path }) {
  const [bin, empty] = [join(MODULES, ".bin/tailloop"), write("empty.cjs", "")];
  const { ours, node } = await inTurns({ ours: () => wallTime([program, bin, path]), node: () => wallTime([program, empty]) });
  return [`The \`bin\` on ${name}`, label, milliseconds(ours), milliseconds(node), ...adds(ours, node, 15)];
}

export async function measure(inputs) {
  const rows = [];
  const projects = [inputs.app(), inputs.project()];
  for (const host of Object.keys(SETUPS)) for (const project of projects) rows.push(...(await inHost(host, project)));
  for (const node of nodes()) rows.push(await throughBin(node, inputs.files().small));
  const columns = ["Host", "Input", "With tailloop", "Alone", ...VERDICT];
  return { tables: [{ title: "On top of a host", note: "Each run is a new process.", columns, rows }] };
}
