//! Builds and packs the npm packages.

use std::env::consts::EXE_SUFFIX;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup::{self, NPM, WASM_TARGET};

/// swc cannot grow its stack on wasm. Pages that are never touched cost nothing.
const LARGE_STACK: &str = "-Clink-arg=-zstack-size=8388608";

/// A folder of its own, since the compiler may not be the one that builds the rest.
const BUILD: &str = "target/wasm-build";

/// Engines compile a function on its first call, so inlining large ones would slow the start.
const SHRINK: &[&str] = &["-Oz", "--one-caller-inline-max-function-size=40", "--strip-producers"];

pub struct Package {
    folder: &'static str,
    crate_name: &'static str,
    /// The module's name in the package.
    wasm: &'static str,
    profile: &'static str,
    rustflags: &'static [&'static str],
}

pub const TAILLOOP: Package = Package {
    folder: "npm/tailloop",
    crate_name: "tailloop-wasm",
    wasm: "tailloop.wasm",
    profile: "wasm",
    rustflags: &[LARGE_STACK, "-Ctarget-feature=+simd128"],
};

pub const SWC_PLUGIN: Package = Package {
    folder: "npm/swc-plugin-tailloop",
    crate_name: "swc-plugin-tailloop",
    wasm: "swc_plugin_tailloop.wasm",
    profile: "wasm-small",
    // The cfg lets the plugin run in a newer host, whose AST has nodes that it does not know.
    rustflags: &[LARGE_STACK, "--cfg=swc_ast_unknown"],
};

/// What the benchmark compares the plugin with: one that does nothing, compiled for speed.
pub const EMPTY_PLUGIN: Package =
    Package { crate_name: "baseline-plugin", profile: "wasm", ..SWC_PLUGIN };

pub fn run(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo build --locked --release").run()?;
    with_command(sh, "target/release")
}

/// Packs everything into target/dist, with the command that is already built in `folder`.
pub fn with_command(sh: &Shell, folder: &str) -> Result<()> {
    for package in [TAILLOOP, SWC_PLUGIN] {
        package.build(sh)?;
    }
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    sh.remove_path("target/dist")?;
    Ok(cmd!(sh, "node xtask/npm/pack.mjs target/dist {host}={folder}/tailloop{EXE_SUFFIX}")
        .run()?)
}

/// For the tests, which have no time for an optimised command.
pub fn with_debug_command(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo build --locked").run()?;
    with_command(sh, "target/debug")
}

impl Package {
    /// Puts the WebAssembly module in the package's folder.
    pub fn build(&self, sh: &Shell) -> Result<()> {
        let Self { folder, crate_name, wasm, profile, .. } = self;
        self.compile(sh, &[])?;
        let built =
            format!("{BUILD}/{WASM_TARGET}/{profile}/{}.wasm", crate_name.replace('-', "_"));
        setup::npm_packages(sh)?;
        Ok(cmd!(sh, "{NPM} exec --no -- wasm-opt {SHRINK...} {built} -o {folder}/{wasm}").run()?)
    }

    /// Compiles the crate, and what `also` selects with the same profile, flags and dependencies.
    pub fn compile(&self, sh: &Shell, also: &[&str]) -> Result<()> {
        let Self { crate_name, profile, rustflags, .. } = self;
        let _toolchain = setup::wasm_toolchain(sh)?;
        Ok(cmd!(sh, "cargo build --locked --package {crate_name} {also...} --profile {profile}")
            .args(["--target", WASM_TARGET, "--target-dir", BUILD])
            .env("RUSTFLAGS", rustflags.join(" "))
            .run()?)
    }
}
