//! Runs every check and test, the quick ones first.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    dist, ecosystem, playground,
    setup::{self, NPM},
};

/// One Node with asynchronous hooks only, one with faulty synchronous hooks, and one with sound ones.
const NODES: [&str; 3] = ["20", "22.19", "24"];

pub fn run(sh: &Shell) -> Result<()> {
    setup::npm_packages(sh)?;
    setup::debian_program(sh, "mujs", &[])?;
    if sh.var_os("CHROMIUM").is_none() {
        let others = ["chromium-browser", "google-chrome"];
        sh.set_var("CHROMIUM", setup::debian_program(sh, "chromium", &others)?);
    }
    for version in NODES {
        setup::node(sh, version)?;
    }
    // The hosts' package has a later Bun, whose plugins work in another way.
    setup::conda_program(sh, "bun", "1.3")?;
    setup::conda_program(sh, "actionlint", "1.7")?;

    let actionlint = sh.var("ACTIONLINT")?;
    cmd!(sh, "{actionlint} .github/workflows/release.yml").run()?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "{NPM} run lint").run()?;
    cmd!(sh, "{NPM} exec --no -- tsc").run()?;
    playground::check(sh)?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo test --locked").run()?;

    dist::with_debug_command(sh)?;
    playground::build(sh)?;
    cmd!(sh, "node tests/hosts/install.mjs").run()?;
    let files = test_files(sh, Path::new("tests"))?;
    Ok(cmd!(sh, "node --test --test-reporter spec {files...}").run()?)
}

/// Node 20 takes no globs.
fn test_files(sh: &Shell, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = vec![];
    for path in sh.read_dir(folder)? {
        if path.is_dir() && !path.ends_with("node_modules") && !path.ends_with(ecosystem::TESTS) {
            files.extend(test_files(sh, &path)?);
        } else if path.to_string_lossy().ends_with(".test.mjs") {
            files.push(path);
        }
    }
    Ok(files)
}
