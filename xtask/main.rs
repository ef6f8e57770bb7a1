//! The project's own tasks. Each sets up the tools that it needs.

mod bench;
mod dist;
mod ecosystem;
mod playground;
mod setup;
mod test;

use std::{env, path::Path, process::ExitCode};

use anyhow::{Result, bail};
use xshell::Shell;

const USAGE: &str = "\
Usage: cargo xtask TASK

Tasks:
  test        Run every check and test
  ecosystem   Test in frameworks, and in many versions of Node
  dist        Pack the npm packages, with the command for this platform, into target/dist
  bench       Measure tailloop and its peers: bench [SUITE…] [--held-out]
  playground  Serve the playground on localhost";

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let sh = &Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the root"));
    // The tasks and the tests look for what was built under ./target.
    sh.set_var("CARGO_TARGET_DIR", sh.current_dir().join("target"));

    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["test"] => test::run(sh)?,
        ["ecosystem"] => ecosystem::run(sh)?,
        ["dist"] => dist::run(sh)?,
        ["bench", ref rest @ ..] => bench::run(sh, rest)?,
        ["playground"] => playground::serve(sh)?,
        ["help" | "--help" | "-h"] => println!("{USAGE}"),
        _ => bail!("expected one task\n\n{USAGE}"),
    }
    Ok(())
}
