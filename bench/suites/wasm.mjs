// The npm package's `transform`, against @swc/wasm and the Babel plugin.
import { asFast, VERDICT } from "../report/targets.mjs";
import { milliseconds } from "../report/units.mjs";
import { ask, withWarm } from "../support/processes.mjs";
import { inTurns } from "../support/turns.mjs";

const PEERS = {
  swcWasm: { name: "@swc/wasm", bound: 2.2 },
  babelPlugin: { name: "babel-plugin-tailcall-optimization", bound: 25 },
};
/** The Babel plugin is too slow for the large inputs, and crashes on the minified one. */
const FOR_BABEL = ["small", "library"];
/** V8 optimises WebAssembly a function at a time, as each gets hot. The first inputs see to that. */
const WARM_UPS = { small: 50, library: 8, minified: 4 };

const row = (label, against, ours, theirs, bound) =>
  [label, against, milliseconds(ours), milliseconds(theirs), ...asFast(ours, theirs, bound)];

export async function measure(inputs) {
  const files = inputs.files();
  const [rows, bars] = [[], []];
  await withWarm(["tailloop", ...Object.keys(PEERS)], async (warm) => {
    for (const { kind, label, path } of Object.values(files)) {
      const peers = FOR_BABEL.includes(kind) ? Object.keys(PEERS) : ["swcWasm"];
      const rivals = Object.fromEntries(["tailloop", ...peers].map((name) => [name, () => warm[name](path)]));
      const time = await inTurns(rivals, { warmUps: WARM_UPS[kind] ?? 1, turns: 7 });
      rows.push(...peers.map((peer) => row(label, PEERS[peer].name, time.tailloop, time[peer], PEERS[peer].bound)));
      if (kind !== "library") continue;
      const values = Object.fromEntries(Object.keys(time).map((name) => [PEERS[name]?.name ?? name, time[name]]));
      bars.push({ title: `npm package: ${label}`, unit: milliseconds, values });
    }
  });

  const { label, path } = files.small;
  const cold = await inTurns(
    { ours: () => ask("cold", "tailloop", path), theirs: () => ask("cold", "swcWasm", path) },
    { turns: 15 },
  );
  rows.push(row(`From import to first result: ${label}`, "@swc/wasm", cold.ours, cold.theirs, 4));
  const columns = ["Input", "Against", "tailloop", "Other", ...VERDICT];
  return { tables: [{ title: "`transform` in the npm package", columns, rows }], bars };
}
