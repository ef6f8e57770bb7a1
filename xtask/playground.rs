//! Builds the playground into target/playground, to serve it or to test it.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    dist,
    setup::{self, NPM},
};

pub fn serve(sh: &Shell) -> Result<()> {
    dist::TAILLOOP.build(sh)?;
    build(sh)?;
    Ok(cmd!(sh, "node playground/serve.js").run()?)
}

/// Finds Firefox for the browser tests, and checks the playground's types.
pub fn check(sh: &Shell) -> Result<()> {
    if sh.var_os("FIREFOX").is_none() {
        sh.set_var("FIREFOX", setup::debian_program(sh, "firefox-esr", &["firefox"])?);
    }
    run_script(sh, "check")
}

/// The package's WebAssembly module has to be built first.
pub fn build(sh: &Shell) -> Result<()> {
    run_script(sh, "build")
}

fn run_script(sh: &Shell, name: &str) -> Result<()> {
    let _folder = sh.push_dir("playground");
    setup::npm_packages(sh)?;
    Ok(cmd!(sh, "{NPM} run {name}").run()?)
}
