// `npx tailloop`, installed outside the checkout by each package manager.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { packageName, PLATFORMS } from "../../xtask/npm/platforms.mjs";
import { ROOT, TAILLOOP, tailloop } from "../support/cli.mjs";
import { APP, APP_ANSWER } from "./support/app.mjs";
import { describeEachNode } from "./support/nodes.mjs";
import { tarballs } from "./support/paths.mjs";
import { BROKEN, SUM } from "./support/programs.mjs";
import { installed, node, printed, run, temporary, write } from "./support/project.mjs";

const PNPM = [process.execPath, installed("pnpm/bin/pnpm.cjs")];
const YARN = [process.execPath, installed("@yarnpkg/cli-dist/bin/yarn.js")];
const UPSTREAM = printed(".", "npm", "config", "get", "registry");
const OWN = Object.keys(tarballs()).find((name) => name.startsWith("tailloop-"));
const BIN = "node_modules/tailloop/src/bin.cjs";

const outside = (files) => write(temporary(tmpdir()), { "package.json": {}, ...files });
const commandsIn = (folder) => readdirSync(join(folder, "node_modules")).filter((name) => name.startsWith("tailloop-"));

const settings = (registry) => ({
  ".npmrc": `registry=${registry}\nprefer-offline=true\n`,
  "pnpm-workspace.yaml": { storeDir: ".store", cacheDir: ".cache" },
  "yarn.lock": "",
  ".yarnrc.yml": {
    npmRegistryServer: registry,
    unsafeHttpWhitelist: ["127.0.0.1"],
    enableTelemetry: false,
    enableImmutableInstalls: false,
    globalFolder: ".yarn/global",
  },
});

function assertBuildsApp(folder, ...command) {
  printed(folder, ...command, "tailloop", "src", "-d", "dist");
  assert.equal(node(folder, "--import", installed("tsx/dist/loader.mjs"), "dist/index.ts"), APP_ANSWER);
}

/** A release as the workflow packs it, in which the other platforms' programs are this file. */
async function serveRelease() {
  const folder = temporary(tmpdir());
  const builds = Object.entries(PLATFORMS).map(
    ([target, platform]) => `${target}=${packageName(platform) === OWN ? TAILLOOP : import.meta.filename}`,
  );
  node(ROOT, "xtask/npm/pack.mjs", folder, ...builds);
  const server = spawn(process.execPath, [join(import.meta.dirname, "support/registry.mjs"), folder, UPSTREAM]);
  after(() => server.kill());
  return String(await once(server.stdout, "data")).trim();
}

describe("from the tarballs", () => {
  const files = Object.values(tarballs());

  test("pnpm", () => {
    const folder = outside({ ...APP, ...settings(UPSTREAM) });
    printed(folder, ...PNPM, "add", "--save-dev", ...files);
    assertBuildsApp(folder, ...PNPM);
  });

  test("Yarn", () => {
    const resolutions = { [OWN]: `file:${tarballs()[OWN]}` };
    const folder = outside({ ...APP, ...settings(UPSTREAM), "package.json": { resolutions } });
    printed(folder, ...YARN, "add", "--dev", tarballs().tailloop);
    assertBuildsApp(folder, ...YARN);
  });

  describe("npm", () => {
    const folder = outside({ ...APP, ...settings(UPSTREAM), "broken.js": BROKEN, "a b;$c.js": SUM });
    printed(folder, "npm", "install", "--save-dev", ...files);

    test("npx builds the app", () => assertBuildsApp(folder, "npx", "--no"));

    describeEachNode((node) => {
      test("arguments, streams and the exit status are the command's own", () => {
        for (const [expected, ...args] of [[0], [0, "a b;$c.js"], [0, "--help"], [1, "broken.js"], [2, "--nonsense"]]) {
          const options = { cwd: folder, input: SUM, encoding: "utf8" };
          const { status, signal, stdout, stderr } = spawnSync(node, [BIN, ...args], options);
          assert.deepEqual({ status, signal, stdout, stderr }, { ...tailloop(args, options), status: expected });
        }
      });

      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
        test(`${signal} ends a watch, and is reported as the cause`, async () => {
          const child = spawn(node, [BIN, "src", "-d", "watched", "--watch"], { cwd: folder });
          await once(child.stderr, "data");
          child.kill(signal);
          // The streams close only once the native command has ended too.
          assert.deepEqual(await once(child, "close"), [null, signal]);
        });
      }
    });
  });
});

const registry = await serveRelease();

describe("from a registry", () => {
  const cache = temporary(tmpdir());
  function install(...flags) {
    const folder = outside({ ...APP, ...settings(registry) });
    printed(folder, "npm", "install", "--registry", registry, "--cache", cache, "tailloop", ...flags);
    return folder;
  }

  test("npm takes this platform's package alone", () => {
    const folder = install();
    assert.deepEqual(commandsIn(folder), [OWN]);
    assertBuildsApp(folder, "npx", "--no");
  });

  for (const [name, manager] of Object.entries({ pnpm: PNPM, Yarn: YARN })) {
    test(name, () => {
      const folder = outside({ ...APP, ...settings(registry) });
      printed(folder, ...manager, "add", "tailloop");
      assertBuildsApp(folder, ...manager);
    });
  }

  test("each platform gets its own", () => {
    for (const platform of Object.values(PLATFORMS)) {
      const flags = Object.entries(platform).map(([key, value]) => `--${key}=${value}`);
      assert.deepEqual(commandsIn(install(...flags)), [packageName(platform)]);
    }
  });

  test("a platform without one is told so, and keeps the rest", () => {
    const folder = write(install("--os=freebsd"), { "freebsd.cjs": `Object.defineProperty(process, "platform", { value: "freebsd" });` });
    const { status, stderr } = run(folder, process.execPath, "--require", "./freebsd.cjs", BIN);
    assert.equal(status, 1);
    assert.match(stderr, /no command for freebsd-\w+; its API and its plugins work/);
    write(folder, { "main.js": `${SUM}console.log(sum(1e6, 0) > 0);` });
    assert.equal(node(folder, "--import", "tailloop/register", "main.js"), "true");
  });

  test("a package that is of another version, damaged or missing is named", () => {
    const folder = install();
    const own = join(folder, "node_modules", OWN);
    const manifest = JSON.parse(readFileSync(join(own, "package.json")));
    const complaint = () => run(folder, process.env.NODE_24 ?? process.execPath, BIN, "--version").stderr;

    rmSync(join(own, "tailloop"));
    assert.match(complaint(), /^error: cannot run the command .*ENOENT/);
    write(own, { "package.json": { ...manifest, version: "0.0.1" } });
    assert.match(complaint(), new RegExp(`${OWN} is at 0.0.1`));
    rmSync(own, { recursive: true });
    assert.match(complaint(), new RegExp(`${OWN}, which is not installed|${OWN} or`));
  });
});
