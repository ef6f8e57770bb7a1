// The invariants of docs/architecture.md that the compiler cannot hold.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support/cli.mjs";

const SOURCE = join(ROOT, "src");
const files = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith(".rs"));
const read = (file) => readFileSync(join(SOURCE, file), "utf8");

/** `analysis/forms/mod.rs` is the module `["analysis", "forms"]`. */
const moduleOf = (file) => file.replace(/[\\/]?(?:\b(?:mod|lib|main))?\.rs$/, "").split(/[\\/]/).filter(Boolean);
const modules = new Set(files.map((file) => moduleOf(file).join("::")));

/** `a::{b, c::{d}}` is `a::b` and `a::c::d`. */
function flattened(tree) {
  const group = /((?:\w+::)+)\{([^{}]*)\}/;
  let text = tree.replaceAll(/\s+/g, "");
  while (group.test(text)) text = text.replace(group, (_, prefix, items) => items.split(",").filter(Boolean).map((item) => prefix + item).join(","));
  return text.split(",").map((path) => path.split("::"));
}

/** The modules that a file takes something from. */
function imports(file) {
  const own = moduleOf(file);
  const paths = [...read(file).matchAll(/^(?:pub )?use ([^;]+);/gm)].flatMap(([, tree]) => flattened(tree));
  return paths.flatMap((path) => {
    let at = own;
    for (const name of path) {
      if (name === "crate") at = own[0] === "cli" ? ["cli"] : [];
      else if (name === "super") at = at.slice(0, -1);
      else if (modules.has([...at, name].join("::"))) at = [...at, name];
      else if (name !== "self") break;
    }
    return at.join("::") === own.join("::") ? [] : [at];
  });
}

function cycleIn(edges) {
  const cleared = new Set();
  const search = (path) => {
    const last = path.at(-1);
    if (path.indexOf(last) < path.length - 1) return path.slice(path.indexOf(last));
    if (cleared.has(last)) return undefined;
    const cycle = edges.filter(([from]) => from === last).map(([, to]) => search([...path, to])).find(Boolean);
    cleared.add(last);
    return cycle;
  };
  return edges.map(([from]) => search([from])).find(Boolean);
}

const edges = files.flatMap((file) => imports(file).map((to) => [moduleOf(file), to]));

test("no files import each other in a cycle", () => {
  assert.ok(edges.length > files.length);
  assert.equal(cycleIn(edges.map((ends) => ends.map((end) => end.join("::")))), undefined);
});

test("nor do folders", () => {
  const betweenSiblings = edges.flatMap(([from, to]) => {
    const depth = from.findIndex((name, index) => name !== to[index]);
    return depth < 0 || depth >= to.length ? [] : [[from, to].map((end) => end.slice(0, depth + 1).join("::"))];
  });
  assert.equal(cycleIn(betweenSiblings), undefined);
});

test("there is no unsafe code", () => {
  assert.deepEqual(files.filter((file) => /\bunsafe\s*[{(]/.test(read(file))), []);
});
