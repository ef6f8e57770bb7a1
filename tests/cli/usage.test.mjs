import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/cli.mjs";
import { BROKEN, linuxOnly, PLAIN, project, SUM, TOTAL, unixOnly } from "./project.mjs";

const ESCAPE = "\x1b";

test("a file, standard input and -o give the same looped program", (t) => {
  const p = project(t, { "sum.js": SUM });
  assert.match(p.node("sum.js").stderr, /RangeError/);
  const { stdout, stderr } = p.build("sum.js");
  assert.equal(stderr, "");
  assert.equal(p.build("", { input: SUM }).stdout, stdout);
  assert.equal(p.build("- -o -", { input: SUM }).stdout, stdout);
  assert.equal(p.build("sum.js -o new/folder/out.js").stdout, "");
  assert.equal(p.read("new/folder/out.js"), stdout);
  assert.equal(p.node("new/folder/out.js").stdout, TOTAL);
});

test("--filename picks the language of standard input, and names it", (t) => {
  const p = project(t);
  const input = "const a = <number>1;\n";
  assert.equal(p.build("-f a.ts", { input }).stdout, input);
  assert.match(p.run("", { input }).stderr, /<stdin>:\d/);
  assert.match(p.run("-f lib/a.js", { input }).stderr, /lib\/a\.js:\d/);
  p.build("-f lib/a.ts -d out", { input });
  assert.deepEqual(p.list(), ["out/a.ts"]);
});

test("several files are printed in order, each starting on a line of its own", (t) => {
  const p = project(t, { "a.js": "a(); // no line end", "b.js": "b();\n" });
  assert.equal(p.build("b.js a.js").stdout, "b();\na(); // no line end");
  assert.equal(p.build("a.js b.js").stdout, "a(); // no line end\nb();\n");
});

test("a syntax error gives a code frame and status 1, and writes nothing", (t) => {
  const p = project(t, { "bad.js": BROKEN, "old.js": PLAIN });
  for (const command of ["bad.js", "bad.js -o old.js", "bad.js -s -o new.js", "bad.js -d out", "bad.js --write"]) {
    const { status, stdout, stderr } = p.run(command);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, /bad\.js:2:9\n[^]*2 \| var b = ;\n *\| {9}\^/);
  }
  assert.deepEqual(p.list(), ["bad.js", "old.js"]);
  assert.deepEqual([p.read("bad.js"), p.read("old.js")], [BROKEN, PLAIN]);
});

test("--mode annotated changes only marked functions", (t) => {
  const p = project(t, { "plain.js": SUM, "marked.js": `/** @tailrec */\n${SUM}` });
  p.build(". -d out --mode annotated");
  assert.equal(p.read("out/plain.js"), SUM);
  assert.equal(p.node("out/marked.js").stdout, TOTAL);
});

test("wrong usage gives status 2 and says what is wrong", (t) => {
  const p = project(t, { "a.js": SUM, "b.js": SUM });
  const mistakes = {
    "a.js --nope": /--nope/,
    "a.js --mode some": /all, annotated/,
    "a.js --target es3": /es5/,
    "a.js -s=beside": /inline/,
    "a.js -o x.js -d out": /cannot be used with/,
    "a.js --write -d out": /cannot be used with/,
    "a.js --write --watch": /cannot be used with/,
    "a.js --format json": /--explain/,
    "a.js --watch": /--watch needs --out-dir/,
    "a.js -D": /--copy-files needs --out-dir/,
    "a.js -f b.js": /--filename names standard input/,
    "a.js b.js -s": /need --out-dir/,
    "a.js --ignore [": /--ignore/,
    "--write": /standard input/,
    "-w -o x.js": /standard input/,
    "-d out": /needs --filename/,
  };
  for (const [command, message] of Object.entries(mistakes)) {
    const { status, stdout, stderr } = p.run(command);
    assert.deepEqual([status, stdout], [2, ""], command);
    assert.match(stderr, message);
  }
  assert.deepEqual(p.list(), ["a.js", "b.js"]);
});

test("--version gives the crate's version, and the manual has every flag of --help", (t) => {
  const p = project(t);
  const [, version] = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/^version = "(.*)"/m);
  assert.equal(p.build("--version").stdout, `tailloop ${version}\n`);
  const flags = p.build("--help").stdout.match(/--[a-z][a-z-]+/g);
  assert.ok(flags.includes("--out-dir"));
  const manual = readFileSync(join(ROOT, "docs/cli.md"), "utf8");
  assert.deepEqual(flags.filter((flag) => !manual.includes(flag)), []);
});

test("bash completes flags and their values", unixOnly, (t) => {
  const p = project(t);
  p.write("script", p.build("--completions bash").stdout);
  const complete = (previous, word) => {
    const line = `COMP_WORDS=(tailloop ${previous} ${word}) COMP_CWORD=2`;
    const script = `. ./script; ${line}; _tailloop tailloop ${word} ${previous}; echo "\${COMPREPLY[@]}"`;
    return spawnSync("bash", ["-c", script], { cwd: p.root, encoding: "utf8" }).stdout;
  };
  assert.equal(complete("-q", "--out"), "--out-file --out-dir\n");
  assert.equal(complete("--mode", "an"), "annotated\n");
  for (const shell of ["zsh", "fish", "powershell"]) assert.match(p.build(`--completions ${shell}`).stdout, /copy-files/);
});

test("colour is for terminals, obeys NO_COLOR, and never alters code", (t) => {
  const code = `"${ESCAPE}[31m";\n`;
  const p = project(t, { "bad.js": BROKEN, "red.js": code });
  const coloured = (env) => p.run("bad.js", { env }).stderr.includes(ESCAPE);
  assert.equal(coloured({}), false);
  assert.equal(coloured({ CLICOLOR_FORCE: "1" }), true);
  assert.equal(coloured({ CLICOLOR_FORCE: "1", NO_COLOR: "1" }), false);
  assert.equal(p.build("red.js", { env: {} }).stdout, code);
});

test("a file's name cannot drive the terminal", unixOnly, (t) => {
  const name = `${ESCAPE}]0;title\x07\n.js`;
  const p = project(t, { [`bad/${name}`]: BROKEN, [`good/${name}`]: SUM });
  for (const command of [["bad"], ["good", "--explain"], [name]]) {
    const { stdout, stderr } = p.run(command, { env: { CLICOLOR_FORCE: "1" } });
    assert.ok((stdout + stderr).includes(String.raw`\u{1b}]0;title\u{7}\n.js`), stdout + stderr);
  }
});

test("a terminal gets colour, and a progress bar on a long run", linuxOnly, (t) => {
  const p = project(t, { "bad.js": BROKEN, "a.js": PLAIN });
  // The run lasts until the pipe is fed, a second after the CLI has opened it.
  const inTerminal = (flags) =>
    p.shell(`rm -f slow.js; mkfifo slow.js; (sleep 1; echo "slow()") > slow.js &
      env -u NO_COLOR -u CI TERM=xterm CLI="$0" script -qec '"$CLI" bad.js slow.js a.js -d out ${flags}' /dev/null`).stdout;
  const shown = inTerminal("");
  assert.match(shown, /3\/3 files/);
  assert.ok(shown.includes(`${ESCAPE}[91m`));
  assert.doesNotMatch(inTerminal("-q"), /files/);
});

test("a closed pipe ends the run quietly", unixOnly, (t) => {
  const p = project(t, { "big.js": PLAIN.repeat(50_000) });
  const { stdout, stderr } = p.shell(`("$0" big.js; echo "status $?" >&2) | head -c 3`);
  assert.deepEqual([stdout, stderr], ["var", "status 0\n"]);
});
