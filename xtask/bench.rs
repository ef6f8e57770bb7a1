//! Builds what the benchmarks measure, and runs them.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    dist,
    setup::{self, WASM_TARGET},
};

pub fn run(sh: &Shell, arguments: &[&str]) -> Result<()> {
    setup::npm_packages(sh)?;
    // A mistyped suite should not have to wait for the builds.
    cmd!(sh, "node bench/main.mjs --check {arguments...}").quiet().run()?;
    setup::debian_program(sh, "time", &["gtime"])?;
    for major in [20, 24] {
        setup::node(sh, major)?;
    }

    // Each baseline is built in one command with its rival, so they share their dependencies.
    cmd!(sh, "cargo build --locked --release -p tailloop -p baseline-parse")
        .args(["--bin", "tailloop", "--example", "bare_parse"])
        .run()?;
    dist::run(sh)?;
    let parse = "-p tailloop-wasm -p baseline-parse --example bare_parse_wasm";
    build_wasm(sh, parse, "wasm", "")?;
    let plugin = "-p swc-plugin-tailloop -p baseline-plugin";
    build_wasm(sh, plugin, "wasm-small", " --cfg=swc_ast_unknown")?;

    Ok(cmd!(sh, "node bench/main.mjs {arguments...}").run()?)
}

/// Builds with the profile and flags that `dist` gives the rival.
fn build_wasm(sh: &Shell, selection: &str, profile: &str, more_rustflags: &str) -> Result<()> {
    let _toolchain = setup::wasm_toolchain(sh)?;
    Ok(cmd!(sh, "cargo build --locked --profile {profile} --target {WASM_TARGET}")
        .args(["--target-dir", "target/wasm-build"])
        .args(selection.split(' '))
        .env("RUSTFLAGS", format!("-Clink-arg=-zstack-size=8388608{more_rustflags}"))
        .run()?)
}
