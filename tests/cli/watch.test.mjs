import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { TAILLOOP } from "../support/cli.mjs";
import { BROKEN, linuxOnly, PLAIN, project, SUM, TOTAL, until, words } from "./project.mjs";

async function watch(t, files, command) {
  // Registered first, so that the watcher ends before its folder goes.
  t.after(() => child.kill());
  const p = project(t, files);
  const child = spawn(TAILLOOP, ["--watch", ...words(command)], { cwd: p.root });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (log += data));
  const wait = (condition) => until(condition, () => `${condition}\n${log}`);
  const says = (pattern) => wait(() => pattern.test(log));
  await says(/Watching for changes/);
  return {
    ...p,
    child,
    wait,
    says,
    holds: (name, contents) => wait(() => p.has(name) && statSync(p.path(name), { throwIfNoEntry: false })?.isFile() && p.read(name) === contents),
    lacks: (name) => wait(() => !p.has(name)),
    rename: (from, to) => renameSync(p.path(from), p.path(to)),
  };
}

test("an edit rebuilds its file alone, and a syntax error keeps the last output", async (t) => {
  const w = await watch(t, { "src/a.js": PLAIN, "src/b.js": PLAIN, "src/bad.js": BROKEN }, "src -d out");
  const other = statSync(w.path("out/b.js")).mtimeMs;
  w.write("staged", BROKEN);
  w.rename("staged", "src/a.js");
  await w.says(/src.a\.js:2:9/);
  assert.equal(w.read("out/a.js"), PLAIN);
  w.write("src/a.js", SUM);
  await w.holds("out/a.js", w.build("src/a.js").stdout);
  assert.equal(w.node("out/a.js").stdout, TOTAL);
  assert.equal(statSync(w.path("out/b.js")).mtimeMs, other);
});

test("a single file survives saves by rename, and being gone for a while", async (t) => {
  const w = await watch(t, { "a.js": PLAIN }, "a.js -o out.js");
  for (const round of ["one();", "two();", "six();"]) {
    w.write("a.js.new", round);
    w.rename("a.js", "a.js~");
    w.rename("a.js.new", "a.js");
    await w.holds("out.js", round);
  }
  rmSync(w.path("a.js"));
  await w.says(/cannot read a\.js/);
  w.write("a.js", "back();");
  await w.holds("out.js", "back();");
});

test("outputs follow files and folders that come, move and go", async (t) => {
  const w = await watch(t, { "a.js": PLAIN, "out/foreign.js": PLAIN }, ". -d out -D");
  w.write("new/deep/b.js", "b();");
  w.write("new/style.css", "a {}");
  w.write("node_modules/c.js", "c();");
  await w.holds("out/new/deep/b.js", "b();");
  await w.holds("out/new/style.css", "a {}");
  w.rename("new", "moved");
  await w.holds("out/moved/style.css", "a {}");
  w.write("moved/deep/b.js", "again();");
  await w.holds("out/moved/deep/b.js", "again();");
  rmSync(w.path("a.js"));
  await w.lacks("out/a.js");
  assert.deepEqual(w.list("out"), ["foreign.js", "moved/deep/b.js", "moved/style.css"]);
});

test("a folder can give way to a file of its name, and back", async (t) => {
  const w = await watch(t, { "src/a.js/deep/b.js": "b();", "file": "file();", "folder/c.js": "c();" }, "src -d out");
  w.rename("src/a.js", "old");
  w.rename("file", "src/a.js");
  await w.holds("out/a.js", "file();");
  rmSync(w.path("src/a.js"));
  w.rename("folder", "src/a.js");
  await w.holds("out/a.js/c.js", "c();");
  assert.deepEqual(w.list("out"), ["a.js/c.js"]);
});

test("a folder that is no longer searched is no longer watched", linuxOnly, async (t) => {
  const names = Array.from({ length: 30 }, (_, index) => `lib/${index}/a.js`);
  const w = await watch(t, { ...Object.fromEntries(names.map((name) => [name, PLAIN])), "src/a.js": PLAIN }, "src -d out");
  const info = `/proc/${w.child.pid}/fdinfo`;
  const inotify = readdirSync(info).find((fd) => readFileSync(`${info}/${fd}`, "utf8").includes("inotify wd"));
  const watches = () => readFileSync(`${info}/${inotify}`, "utf8").match(/inotify wd/g).length;
  const before = watches();
  symlinkSync("../lib", w.path("src/lib"));
  await w.holds("out/lib/29/a.js", PLAIN);
  assert.equal(watches(), before + 31);
  rmSync(w.path("src/lib"));
  await w.lacks("out/lib/29/a.js");
  assert.equal(watches(), before);
});

test("its own log is copied, and that is no news to log", async (t) => {
  const w = await watch(t, { "src/a.js": PLAIN }, "src -d out -D");
  const log = (data) => appendFileSync(w.path("src/build.log"), data);
  w.child.stderr.on("data", log);
  // Each copy is a round that comes after the one before, and after what that one said.
  for (const round of ["one", "two", "six"]) {
    log(round);
    await w.wait(() => w.has("out/build.log") && w.read("out/build.log").includes(round));
  }
  w.write("src/a.js", SUM);
  await w.wait(() => w.read("out/build.log").includes("1 function looped"));
  w.child.stderr.off("data", log);
  assert.match(w.read("out/build.log"), /^onetwosixCompiled 1 file /);
});

test("the watched folder can be deleted and made again", async (t) => {
  const w = await watch(t, { "src/a.js": PLAIN }, "src -d out -s");
  rmSync(w.path("src"), { recursive: true });
  await w.lacks("out/a.js.map");
  for (const round of ["one();\n", "two();\n"]) {
    w.write("src/b.js", round);
    await w.holds("out/b.js", `${round}//# sourceMappingURL=b.js.map\n`);
  }
  assert.deepEqual(w.list("out"), ["b.js", "b.js.map"]);
});

test("a clash pauses the build until it is resolved", async (t) => {
  const w = await watch(t, { "a/x.js": "a();", "b/y.js": "b();" }, "a b -d out");
  w.write("b/x.js", "clash();");
  await w.says(/would both be written/);
  w.rename("b/x.js", "b/z.js");
  await w.holds("out/z.js", "clash();");
  assert.equal(w.read("out/x.js"), "a();");
});

test("--explain can be watched", async (t) => {
  const w = await watch(t, { "a.js": PLAIN }, ". --explain");
  w.write("a.js", SUM);
  await w.says(/sum: looped/);
  assert.deepEqual(w.list(), ["a.js"]);
});

test("a path that is missing at the start ends the run", (t) => {
  const { status, stderr } = project(t).run("scr -d out --watch");
  assert.equal(status, 1);
  assert.match(stderr, /cannot read scr/);
});
