//! Builds what the benchmarks measure, and runs them.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{dist, setup};

pub fn run(sh: &Shell, arguments: &[&str]) -> Result<()> {
    setup::npm_packages(sh)?;
    // A mistyped suite should not have to wait for the builds.
    cmd!(sh, "node bench/main.mjs --check {arguments...}").quiet().run()?;
    setup::debian_program(sh, "time", &["gtime"])?;
    for version in ["20", "24"] {
        setup::node(sh, version)?;
    }

    // A bare parser is built in one command with its rival, so they share their dependencies.
    cmd!(sh, "cargo build --locked --release -p tailloop -p baseline-parse")
        .args(["--bin", "tailloop", "--example", "bare_parse"])
        .run()?;
    dist::with_command(sh, "target/release")?;
    dist::TAILLOOP.compile(sh, &["-p", "baseline-parse", "--example", "bare_parse_wasm"])?;
    dist::EMPTY_PLUGIN.compile(sh, &[])?;

    Ok(cmd!(sh, "node bench/main.mjs {arguments...}").run()?)
}
