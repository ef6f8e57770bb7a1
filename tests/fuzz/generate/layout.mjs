// Rewrites a program the way people and tools lay code out.
import { parse } from "../../support/syntax.mjs";

/** A line may end after these tokens without a semicolon being inserted. */
const BREAKABLE = new Set(["(", "[", "{", ",", ";", "?", ":", "&&", "||", "??", "=", "=>"]);

export function layOut(source, { random, module }) {
  let text = source;
  if (random.chance(0.25)) text = text.replaceAll(/;\n(?![([`+\-/*])/g, "\n");
  else if (random.chance(0.08) && !text.includes("// ")) text = text.replaceAll(/(?<=[;{}:,])\n/g, " ");
  if (random.chance(0.3)) text = sprinkleComments(text, random, module);
  text = indent(text, random.pick(["  ", "  ", "    ", "\t", ""]));
  return random.chance(0.1) ? text.replaceAll("\n", "\r\n") : text;
}

function sprinkleComments(source, random, module) {
  const tokens = parse(source, { module })?.tokens ?? [];
  const density = random.pick([0.02, 0.1, 0.3]);
  let [text, copied] = ["", 0];
  tokens.forEach(({ type, start, end }, index) => {
    const insideTemplate = [type, tokens[index + 1]?.type].some((some) => some?.label === "template");
    if (insideTemplate || !random.chance(density)) return;
    const forms = [` /* c${index} */ `, ` // c${index}\n`, `\n/* c${index}\n   é😀 */\n`];
    text += source.slice(copied, end) + (BREAKABLE.has(source.slice(start, end)) ? random.pick(forms) : forms[0]);
    copied = end;
  });
  return text + source.slice(copied);
}

function indent(source, unit) {
  let level = 0;
  const lines = source.split("\n").map((line) => {
    if (line.startsWith("}")) level = Math.max(level - 1, 0);
    return unit.repeat(line.endsWith("{") ? level++ : level) + line;
  });
  return lines.join("\n") + "\n";
}
