// How deep a looped function can still go in its calls outside tail position.
import { overflow } from "../programs/drivers.mjs";
import { MIXED } from "../programs/mixed.mjs";
import { reaches, VERDICT } from "../report/targets.mjs";
import { levels } from "../report/units.mjs";
import { engines, evaluate, loop } from "../support/engines.mjs";
import { inTurns } from "../support/turns.mjs";

export async function measure() {
  const rows = [];
  for (const engine of engines()) {
    const depthOf = (program) => () => evaluate(engine, program, `((${overflow})(run), reached)`);
    for (const { name, source } of MIXED) {
      const { code, form } = loop(source);
      const rivals = { after: depthOf(code), before: depthOf(source) };
      const { after, before } = await inTurns(rivals, { warmUps: 0, turns: 3, seconds: 0 });
      rows.push([engine.name, name, form, levels(after), levels(before), ...reaches(after, before, engine.isNode && 80)]);
    }
  }
  const note = "Levels reached on the first call, with the engine's default stack.";
  const columns = ["Engine", "Function", "Form", "tailloop", "Untouched", ...VERDICT];
  return { tables: [{ title: "Greatest depth outside tail position", note, columns, rows }] };
}
