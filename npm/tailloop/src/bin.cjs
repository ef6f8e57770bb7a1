#!/usr/bin/env node
// `npx tailloop`: runs the native command from this platform's package. It is CommonJS, and one
// file, because that starts sooner.

const { accessSync, constants } = require("node:fs");

const PLATFORM = `${process.platform}-${process.arch}`;
const IS_WINDOWS = process.platform === "win32";

/** Some installers take both builds for Linux. The one for musl is static, and runs anywhere. */
const PACKAGES = (process.platform === "linux" ? ["-musl", "-gnu"] : [""]).map(
  (libc) => `tailloop-${PLATFORM}${libc}`,
);

const GLIBC_LOADER =
  process.arch === "x64" ? "/lib64/ld-linux-x86-64.so.2" : "/lib/ld-linux-aarch64.so.1";

/** @type {NodeJS.Signals[]} */
const SIGNALS = IS_WINDOWS ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

/** @type {{ version: string, optionalDependencies?: Record<string, string> }} */
const own = require("../package.json");
const { version, optionalDependencies = {} } = own;

const args = process.argv.slice(2);
const found = PACKAGES.map(installed).filter((it) => it !== undefined);
const native = found.find((it) => it.version === version);
if (!native) fail(whyMissing());
else if (canBecome(native)) process.execve?.(native.path, [native.path, ...args], process.env);
else runAsChild(native.path);

/** @param {string} name */
function installed(name) {
  try {
    const manifest = require.resolve(`${name}/package.json`);
    const path = manifest.replace(/package\.json$/, IS_WINDOWS ? "tailloop.exe" : "tailloop");
    return { name, path, version: require(manifest).version };
  } catch {
    // It is optional.
  }
}

/**
 * From 22.15 on Node can turn into the command, which is faster. It aborts if that fails.
 *
 * @param {{ name: string, path: string }} command
 */
function canBecome({ name, path }) {
  if (IS_WINDOWS || !process.execve) return false;
  try {
    accessSync(path, constants.X_OK);
    if (name.endsWith("-gnu")) accessSync(GLIBC_LOADER);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} path */
function runAsChild(path) {
  const { spawn } = require("node:child_process");
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => void child.kill(IS_WINDOWS ? undefined : signal);
  // Listening first, so that no signal can end this process and leave the child.
  for (const signal of SIGNALS) process.on(signal, forward);
  const child = spawn(path, args, { stdio: "inherit" });

  child.on("error", ({ message }) =>
    fail(`cannot run the command (${message}); if node_modules was copied here, install again`),
  );
  child.on("exit", (status, signal) => {
    for (const caught of SIGNALS) process.off(caught, forward);
    // The status stands where Node ignores the signal.
    process.exitCode = status ?? 128 + require("node:os").constants.signals[signal ?? "SIGTERM"];
    if (signal) process.kill(process.pid, signal);
  });
}

function whyMissing() {
  const [other] = found;
  if (other) {
    return `tailloop is at ${version}, but ${other.name} is at ${other.version}; install again`;
  }
  const offered = PACKAGES.filter((name) => name in optionalDependencies);
  if (offered.length > 0) {
    return `the command is in the optional package ${offered.join(" or ")}, which is not installed
help: install again on this machine, with optional dependencies`;
  }
  return `this package has no command for ${PLATFORM}; its API and its plugins work without one
help: build the command with \`cargo install --path .\` in a checkout of tailloop`;
}

/** @param {string} message */
function fail(message) {
  console.error(`error: ${message}`);
  process.exitCode = 1;
}
