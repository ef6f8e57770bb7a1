// What the plugin adds to a Vite build, against what a plugin that only parses adds.
import { VERDICT, within } from "../report/targets.mjs";
import { milliseconds } from "../report/units.mjs";
import { ask } from "../support/processes.mjs";
import { inTurns } from "../support/turns.mjs";

const PARSERS = { swcParse: "swc's parser in wasm", viteParse: "Vite's own `this.parse`" };

export async function measure(inputs) {
  const { label, entry } = inputs.app();
  const plugins = ["none", "tailloop", ...Object.keys(PARSERS)];
  const rivals = Object.fromEntries(plugins.map((name) => [name, () => ask("vite", name, entry).milliseconds]));
  const time = await inTurns(rivals, { turns: 15 });
  const added = (name) => time[name] - time.none;
  const rows = Object.entries(PARSERS).map(([name, parser]) => [
    parser,
    milliseconds(added("tailloop")),
    milliseconds(added(name)),
    ...within(added("tailloop"), added(name), 1.3),
  ]);
  const { modules } = ask("vite", "none", entry);
  const note = `${label}, ${modules} modules, in a new process. With no plugin the build takes ${milliseconds(time.none)}.`;
  const columns = ["The other plugin parses with", "tailloop adds", "It adds", ...VERDICT];
  return { tables: [{ title: "Vite build", note, columns, rows }] };
}
