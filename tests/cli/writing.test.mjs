import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, lstatSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { test } from "node:test";
import { TAILLOOP } from "../support/cli.mjs";
import { linuxOnly, PLAIN, project, SUM, TOTAL, unixOnly, until } from "./project.mjs";

const LARGE = SUM + PLAIN.repeat(2_000);

test("--write rewrites in place, and does not touch a file with no change", (t) => {
  const p = project(t, { "sum.js": SUM, "plain.js": PLAIN });
  const identity = (name) => {
    const { ino, mtimeNs, ctimeNs } = statSync(p.path(name), { bigint: true });
    return [ino, mtimeNs, ctimeNs];
  };
  const plain = identity("plain.js");
  p.build(". --write -s");
  assert.equal(p.node("sum.js").stdout, TOTAL);
  assert.deepEqual(JSON.parse(p.read("sum.js.map")).sourcesContent, [SUM]);
  const sum = identity("sum.js");
  p.build(". --write -s");
  assert.deepEqual([identity("plain.js"), identity("sum.js")], [plain, sum]);
  assert.deepEqual(p.list(), ["plain.js", "sum.js", "sum.js.map"]);
});

test("a rebuild corrects an output of the same length, and dates an equal one anew", (t) => {
  const p = project(t, { "src/a.js": "a();", "src/b.js": "b();", "out/a.js": "x();", "out/b.js": "b();" });
  utimesSync(p.path("out/b.js"), 0, 0);
  p.build("src -d out");
  assert.deepEqual([p.read("out/a.js"), p.read("out/b.js")], ["a();", "b();"]);
  assert.ok(statSync(p.path("out/b.js")).mtimeMs >= statSync(p.path("src/b.js")).mtimeMs);
});

test("a new output takes its input's mode, and an old one keeps its own", unixOnly, (t) => {
  const p = project(t, { "src/run.js": SUM, "src/secret.js": SUM, "src/old.js": SUM, "src/x.sh": "", "out/old.js": "" });
  const modes = { "src/run.js": 0o755, "src/secret.js": 0o600, "src/x.sh": 0o750, "out/old.js": 0o640 };
  for (const [name, mode] of Object.entries(modes)) chmodSync(p.path(name), mode);
  p.build("src -d out -s -D");
  p.build("src --write");
  const made = { "out/run.js": 0o755, "out/run.js.map": 0o644, "out/secret.js.map": 0o600, "out/x.sh": 0o750 };
  for (const [name, mode] of Object.entries({ ...modes, ...made })) assert.equal(p.mode(name), mode, name);
});

test("a write goes through a symbolic link", unixOnly, (t) => {
  const p = project(t, { "real/a.js": SUM, "in.js": SUM });
  symlinkSync("real/a.js", p.path("link.js"));
  symlinkSync("real/new.js", p.path("dangling.js"));
  assert.match(p.build("link.js real --write").stderr, /Compiled 1 file /);
  p.build("in.js -o dangling.js");
  for (const link of ["link.js", "dangling.js"]) assert.ok(lstatSync(p.path(link)).isSymbolicLink());
  for (const file of ["real/a.js", "real/new.js"]) assert.equal(p.node(file).stdout, TOTAL);
});

test("a pipe can be read and written, and stays a pipe", unixOnly, (t) => {
  const p = project(t, { "a.js": PLAIN });
  const script = `mkfifo in out; cat a.js > in & "$0" in -q -o out & cat out; wait`;
  assert.equal(p.shell(script).stdout, PLAIN);
  assert.ok(lstatSync(p.path("out")).isFIFO());
});

test("-o /dev/stdout does not replace the file behind it", unixOnly, (t) => {
  const p = project(t, { "a.js": PLAIN, log: "earlier\n" });
  p.shell(`"$0" a.js -o /dev/stdout >> log`);
  assert.equal(p.read("log"), `earlier\n${PLAIN}`);
});

test("a write that runs out of room loses nothing", unixOnly, (t) => {
  const p = project(t, { "large.js": LARGE, "small.js": SUM, "old.js": PLAIN });
  for (const command of ["large.js -o old.js", "large.js -o new.js -s", "large.js small.js --write"]) {
    const { status, stderr } = p.shell(`ulimit -f 8; exec "$0" ${command}`);
    assert.equal(status, 1);
    assert.match(stderr, /cannot write \w+\.js: File too large/);
  }
  assert.deepEqual(p.list(), ["large.js", "old.js", "small.js"]);
  assert.deepEqual([p.read("large.js"), p.read("old.js")], [LARGE, PLAIN]);
  assert.equal(p.node("small.js").stdout, TOTAL);
});

test("a full standard output is an error", linuxOnly, (t) => {
  const { status, stderr } = project(t, { "a.js": SUM }).shell(`"$0" a.js > /dev/full`);
  assert.equal(status, 1);
  assert.match(stderr, /cannot write standard output: No space left/);
});

test("a kill in the middle of --write leaves each file old or new", unixOnly, async (t) => {
  const names = Array.from({ length: 100 }, (_, index) => `${index + 100}.js`);
  const p = project(t, Object.fromEntries(names.map((name) => [name, LARGE])));
  const looped = p.build(names[0]).stdout;
  // Reading the pipe blocks, so the run cannot end before the kill.
  p.shell("mkfifo pipe");
  const child = spawn(TAILLOOP, ["--write", ".", "pipe"], { cwd: p.root, stdio: "ignore" });
  t.after(() => child.kill("SIGKILL"));
  await until(() => p.read(names[5]) !== LARGE);
  child.kill("SIGKILL");
  assert.deepEqual(await once(child, "exit"), [null, "SIGKILL"]);
  for (const name of names) assert.ok([LARGE, looped].includes(p.read(name)), name);
  p.build(". --write");
  for (const name of names) assert.equal(p.read(name), looped);
});

test("what may not be read or written is named, and the rest is done", unixOnly, (t) => {
  const names = ["a.js", "closed/b.js", "protected.js", "unreadable.js"];
  const p = project(t, Object.fromEntries(names.map((name) => [name, SUM])));
  const modes = { ".": 0o777, "a.js": 0o666, closed: 0, "protected.js": 0o444, "unreadable.js": 0 };
  for (const [name, mode] of Object.entries(modes)) chmodSync(p.path(name), mode);
  // Root may do anything, so it runs a copy of the CLI as another user.
  copyFileSync(TAILLOOP, p.path("cli"));
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  const { status, stderr } = spawnSync(p.path("cli"), [".", "--write"], { cwd: p.root, encoding: "utf8", ...user });
  chmodSync(p.path("closed"), 0o755);
  assert.equal(status, 1);
  assert.deepEqual(stderr.match(/cannot .*(?=: Permission denied)/g), [
    "cannot read closed",
    "cannot write protected.js",
    "cannot read unreadable.js",
  ]);
  assert.equal(p.read("protected.js"), SUM);
  assert.equal(p.node("a.js").stdout, TOTAL);
});
