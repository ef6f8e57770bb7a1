// Cuts a failing program down while it keeps failing in the same way.
import { parseOldest } from "../support/syntax.mjs";
import { judge } from "./judge.mjs";

/** How many candidates go to the CLI at once. */
const BATCH = 40;

/** A candidate that hangs costs seconds. */
const PATIENCE_MS = 20_000;

/** Gives the smallest judged case that it finds with the same fault. */
export async function shrink(failure) {
  let best = failure;
  const deadline = Date.now() + PATIENCE_MS;
  for (let before = Infinity; best.source.length < before; ) {
    before = best.source.length;
    for (let position = 0, edits = editsOf(best); position < edits.length; ) {
      if (Date.now() > deadline) return best;
      const results = await judge(edits.slice(position, position + BATCH).flatMap((edit) => apply(best, [edit])), buildsOf(best));
      const failing = results.filter(({ fault }) => fault === failure.fault);
      if (failing.length === 0) {
        position += BATCH;
      } else {
        best = await combine(best, failing);
        edits = editsOf(best);
      }
    }
  }
  return best;
}

const buildsOf = ({ build }) => (build ? [build] : []);

/** Edits that each keep the fault often keep it together. */
async function combine(program, failing) {
  const edits = [];
  for (const { edits: [edit] } of failing) {
    if (edits.every(({ start, end }) => end <= edit.start || edit.end <= start)) edits.push(edit);
  }
  const results = await judge(edits.flatMap((_, index) => apply(program, edits.slice(0, index + 1))), buildsOf(program));
  return results.findLast(({ fault }) => fault === failing[0].fault) ?? failing[0];
}

/** The edited program in a list, which is empty if it no longer parses. */
function apply({ source: original, module, typescript, nativeLevels }, edits) {
  const source = edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((text, { start, end, replacement }) => text.slice(0, start) + replacement + text.slice(end), original);
  const syntax = parseOldest(source, { module });
  return syntax ? [{ source, module, typescript, nativeLevels, syntax, edits }] : [];
}

/** Every way to make the source shorter by one cut, the largest first. */
function editsOf({ source, syntax }) {
  const edits = [];
  const replace = ({ start, end }, replacement) => edits.push({ start, end, replacement });
  const text = ({ start, end }) => source.slice(start, end);
  (function visit(node) {
    const children = childrenOf(node);
    if (/Statement|Declaration|Definition|SwitchCase/.test(node.type)) replace(node, "");
    else if (/Expression|Literal/.test(node.type)) replace(node, "0");
    for (const child of children) replace(node, text(child));
    for (const { body } of [node.callee?.object, node.callee, node, ...children].map((some) => some?.body ?? {})) {
      if (body?.length > 0) replace(node, source.slice(body[0].start, body.at(-1).end));
    }
    if (node.type === "BlockStatement") replace(node, text(node).slice(1, -1));
    for (const list of [node.arguments, node.params, node.elements, node.properties, node.declarations]) {
      list?.forEach((item, index) => {
        if (item) replace({ start: list[index - 1]?.end ?? item.start, end: index > 0 ? item.end : (list[1]?.start ?? item.end) }, "");
      });
    }
    children.forEach(visit);
  })(syntax.tree);
  const COMMENTS_AND_BLANK_LINES = /\/\*[^]*?\*\/|\/\/.*|(?<=\n)\s*\n/g;
  for (const { index, 0: match } of source.matchAll(COMMENTS_AND_BLANK_LINES)) replace({ start: index, end: index + match.length }, "");
  const saving = ({ start, end, replacement }) => end - start - replacement.length;
  return edits.filter((edit) => saving(edit) > 0).sort((a, b) => saving(b) - saving(a));
}

/** A loop's head stays as it is, so that the loop still ends. */
function childrenOf(node) {
  if (/^(For|While|DoWhile)Statement$/.test(node.type)) return [node.body];
  return Object.values(node)
    .flat()
    .filter((value) => typeof value?.type === "string");
}
