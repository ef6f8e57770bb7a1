// The platforms that get a package with the native command. npm/tailloop/src/bin.cjs finds one by name.

/** @typedef {{ os: string, cpu: string, libc?: "glibc" | "musl" }} Platform */

/** @type {Record<string, Platform>} by Rust's name for the target */
export const PLATFORMS = {
  "x86_64-unknown-linux-gnu": { os: "linux", cpu: "x64", libc: "glibc" },
  "x86_64-unknown-linux-musl": { os: "linux", cpu: "x64", libc: "musl" },
  "aarch64-unknown-linux-gnu": { os: "linux", cpu: "arm64", libc: "glibc" },
  "aarch64-unknown-linux-musl": { os: "linux", cpu: "arm64", libc: "musl" },
  "x86_64-apple-darwin": { os: "darwin", cpu: "x64" },
  "aarch64-apple-darwin": { os: "darwin", cpu: "arm64" },
  "x86_64-pc-windows-msvc": { os: "win32", cpu: "x64" },
};

/** @param {Platform} platform */
export function packageName({ os, cpu, libc }) {
  return ["tailloop", os, cpu, libc === "glibc" ? "gnu" : libc].filter(Boolean).join("-");
}

/** @param {Platform} platform */
export function programName({ os }) {
  return os === "win32" ? "tailloop.exe" : "tailloop";
}
