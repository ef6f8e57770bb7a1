//! The tests whose hosts are too slow to install for every change.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{dist, setup};

pub const TESTS: &str = "tests/ecosystem";

/// Both sides of each change in how Node loads modules.
const NODES: [&str; 12] = [
    "20.19", "22.12", "22.13", "22.17", "22.22.0", "22.22.3", "24.3", "24.10", "24.11.1", "24",
    "25", "26",
];

pub fn run(sh: &Shell) -> Result<()> {
    for version in NODES {
        setup::node(sh, version)?;
    }
    setup::conda_program(sh, "deno", "2.8")?;
    dist::with_debug_command(sh)?;

    cmd!(sh, "node tests/hosts/install.mjs").run()?;
    let hook_tests = ["register", "register-beside", "register-coverage"]
        .map(|name| format!("tests/hosts/{name}.test.mjs"));
    cmd!(sh, "node --test --test-reporter spec {hook_tests...}").run()?;

    // The frameworks need a recent Node.
    let node = sh.var("NODE_24")?;
    let _hosts = sh.push_env("TAILLOOP_HOSTS", "ecosystem");
    cmd!(sh, "node tests/hosts/install.mjs").run()?;
    Ok(cmd!(sh, "{node} --test --test-reporter spec {TESTS}/*.test.mjs").run()?)
}
