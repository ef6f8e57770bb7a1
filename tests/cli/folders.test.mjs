import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { test } from "node:test";
import { BROKEN, PLAIN, project, SUM, TOTAL, unixOnly } from "./project.mjs";

const filled = (names, contents = PLAIN) => Object.fromEntries(names.map((name) => [name, contents]));

test("a folder is built with its layout and extensions kept", (t) => {
  const names = ["a.cjs", "a.cts", "a.js", "a.jsx", "a.mjs", "a.mts", "a.ts", "a.tsx", "é 日本/.b.js"];
  const p = project(t, filled([...names, "a.json"].map((name) => `src/${name}`), SUM));
  assert.match(p.build("src -d out").stderr, /^Compiled 9 files in \d+ ms: 9 functions looped\.\n$/);
  assert.deepEqual(p.list("out"), names);
  assert.equal(p.node("out/é 日本/.b.js").stdout, TOTAL);
  assert.equal(p.build("./src/ -d out -q").stderr, "");
  assert.deepEqual(p.list("out"), names);
});

test("named files go to the top of the output folder, whatever their extension", (t) => {
  const p = project(t, filled(["bin/run", "lib/a.js", "src/x/b.js"]));
  p.build("bin/run lib/a.js ./lib/a.js src -d out");
  assert.deepEqual(p.list("out"), ["a.js", "run", "x/b.js"]);
});

test("node_modules, dot folders and the output folder are skipped unless named", (t) => {
  const packages = ["node_modules/p/node_modules/q/q.js", "node_modules/p/p.js"];
  const p = project(t, { ...filled(["a.js", ".git/b.js", "out/old.js", "._a.js", ...packages]), ".gitignore": "a.js" });
  p.build(". -d out");
  assert.deepEqual(p.list("out"), ["a.js", "old.js"]);
  p.build(".git node_modules/p out -d named");
  assert.deepEqual(p.list("named"), ["a.js", "b.js", "old.js", "p.js"]);
  p.build("node_modules -d all");
  assert.deepEqual(p.list("all"), ["p/node_modules/q/q.js", "p/p.js"]);
});

test("--ignore takes names, paths and globs", (t) => {
  const all = ["a.js", "a.test.js", "b.spec.ts", "deep/b.test.js", "deep/vendor/v.js", "vendor/w.js"];
  const p = project(t, filled(all.map((name) => `src/${name}`)));
  const ignored = (root, ...globs) => {
    const { stdout } = p.build([root, "--explain", "--format=json", ...globs.flatMap((glob) => ["--ignore", glob])]);
    const kept = JSON.parse(stdout).files.map(({ file }) => file.replaceAll("\\", "/").replace(/.*src\//, ""));
    return all.filter((name) => !kept.includes(name));
  };
  for (const root of ["src", "./src", p.path("src")]) {
    assert.deepEqual(ignored(root, "*.test.js"), ["a.test.js", "deep/b.test.js"]);
    assert.deepEqual(ignored(root, "src/**/*.test.js"), ["a.test.js", "deep/b.test.js"]);
    assert.deepEqual(ignored(root, "./src/*.test.js"), ["a.test.js"]);
    assert.deepEqual(ignored(root, "vendor/"), ["deep/vendor/v.js", "vendor/w.js"]);
    assert.deepEqual(ignored(root, "vendor/**"), ["vendor/w.js"]);
    assert.deepEqual(ignored(root, p.path("src/a.js")), ["a.js"]);
    assert.deepEqual(ignored(root, "a.js,?.{spec,none}.ts", "w.js"), ["a.js", "b.spec.ts", "vendor/w.js"]);
  }
  p.build("src/a.js src/a.test.js src/vendor/w.js -d out --ignore *.test.js,vendor");
  assert.deepEqual(p.list("out"), ["a.js"]);
});

test("--extensions replaces the list, and finding nothing is said", (t) => {
  const p = project(t, filled(["src/a.js", "src/b.es6", "src/c.ts"]));
  p.build("src -d out --extensions .es6,ts");
  assert.deepEqual(p.list("out"), ["b.es6", "c.ts"]);
  assert.match(p.build("src -d none --extensions .vue").stderr, /found no files/);
});

test("--copy-files copies what is neither code nor ignored", (t) => {
  const image = Buffer.from([0x89, 0xff, 0, 0xfe]);
  const p = project(t, { "src/a.js": SUM, "src/i/logo.png": image, "src/notes.md": "", "extra.css": "a {}" });
  assert.match(p.build("src extra.css -d out -D --ignore *.md").stderr, /1 function looped, 2 files copied/);
  assert.deepEqual(p.list("out"), ["a.js", "extra.css", "i/logo.png"]);
  assert.deepEqual(p.bytes("out/i/logo.png"), image);
});

test("bad files stop no others, and are reported in order", (t) => {
  const names = Array.from({ length: 60 }, (_, index) => `${index + 10}.js`);
  const bad = names.filter((_, index) => index % 3 === 0);
  // The first is the slowest, so it finishes out of turn.
  const files = { ...filled(names), ...filled(bad, BROKEN), [bad[0]]: PLAIN.repeat(50_000) + BROKEN };
  const p = project(t, files);
  const { status, stderr } = p.run(". missing.js -d out");
  assert.equal(status, 1);
  assert.deepEqual(stderr.match(/\w+\.js\b/g), [...bad, "missing.js"]);
  assert.match(stderr, /Compiled 40 files .*, 21 files failed\.\n$/);
  assert.deepEqual(p.list("out"), names.filter((name) => !bad.includes(name)));
});

test("links are followed; a cycle and a pipe are passed over, and a broken link is an error", unixOnly, (t) => {
  const p = project(t, filled(["src/a.js", "elsewhere/b.js"]));
  const links = { "file.js": "../elsewhere/b.js", folder: "../elsewhere", cycle: ".", ".#a.js": "lock", "x.txt": "no" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, p.path(`src/${name}`));
  p.shell("mkfifo src/pipe.js");
  p.build("src -d out");
  assert.deepEqual(p.list("out"), ["a.js", "file.js", "folder/b.js"]);
  symlinkSync("nowhere", p.path("src/broken.js"));
  const { status, stderr } = p.run("src -d out");
  assert.equal(status, 1);
  assert.match(stderr, /cannot read src\/broken\.js/);
});

test("outputs that clash are refused before anything is written", unixOnly, (t) => {
  const names = ["a/first.js", "a/x.js", "b/x.js", "c/x.js", "c/x.ts", "d/y.js", "d/y.js.map"];
  const p = project(t, filled(names, SUM));
  symlinkSync("a", p.path("alias"));
  symlinkSync("a/x.js", p.path("link.js"));
  const before = p.list();
  const clashes = {
    "a b -d out": /a\/x\.js and b\/x\.js would both be written to out\/x\.js/,
    "a -o one.js": /would both be written to one\.js; use --out-dir/,
    "c -d out --target es5": /c\/x\.js and c\/x\.ts would both be written/,
    "d/y.js d/y.js.map -d out -s": /would both be written to out\/y\.js\.map/,
    "a/x.js -o a/x.js": /would overwrite the input a\/x\.js.*--write/,
    "a/x.js -o link.js": /would overwrite/,
    "link.js -o a/x.js": /would overwrite/,
    "a/x.js -o new/../a/x.js": /would overwrite/,
    "a -d a": /would overwrite/,
    "a -d alias": /would overwrite/,
    "a/first.js b/x.js -d b": /would overwrite the input b\/x\.js/,
  };
  for (const [command, message] of Object.entries(clashes)) {
    const { status, stderr } = p.run(command);
    assert.equal(status, 2, command);
    assert.match(stderr, message);
  }
  assert.deepEqual(p.list(), before);
  for (const name of names) assert.equal(p.read(name), SUM);
});
