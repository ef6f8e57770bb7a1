// The swc plugin in a warm @swc/core, against a plugin that does nothing and is compiled for speed.
import { VERDICT, within } from "../report/targets.mjs";
import { milliseconds } from "../report/units.mjs";
import { withWarm } from "../support/processes.mjs";
import { inTurns } from "../support/turns.mjs";

export async function measure(inputs) {
  const rows = [];
  await withWarm(["swcPlugin", "emptyPlugin"], async ({ swcPlugin, emptyPlugin }) => {
    for (const { label, path } of Object.values(inputs.files())) {
      const rivals = { ours: () => swcPlugin(path), empty: () => emptyPlugin(path) };
      const { ours, empty } = await inTurns(rivals, { seconds: 4 });
      rows.push([label, milliseconds(ours), milliseconds(empty), ...within(ours, empty, 1.15)]);
    }
  });
  const columns = ["Input", "tailloop", "A plugin that does nothing", ...VERDICT];
  return { tables: [{ title: "swc plugin", columns, rows }] };
}
