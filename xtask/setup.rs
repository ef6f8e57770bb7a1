//! Finds the tools that the tasks need, installs those that it can, and names the rest.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use xshell::{PushEnv, Shell, cmd};

pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// The Rust to take from conda-forge when the installed one has no wasm target.
const CONDA_RUST: &str = "1.96.0";

/// Makes `cargo` one that can build for wasm, for as long as the result is held.
pub fn wasm_toolchain(sh: &Shell) -> Result<Option<PushEnv<'_>>> {
    let libraries = cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    if sh.path_exists(libraries) {
        return Ok(None);
    }
    let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{WASM_TARGET}={CONDA_RUST}")];
    if let Some(bin) = conda(sh, &format!("rust-{CONDA_RUST}"), &packages)? {
        let path = sh.var_os("PATH").unwrap_or_default();
        let path = env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?;
        return Ok(Some(sh.push_env("PATH", path)));
    }
    cmd!(sh, "rustup target add {WASM_TARGET}")
        .run()
        .with_context(|| format!("install Rust's {WASM_TARGET} target, or micromamba"))?;
    Ok(None)
}

/// Installs the root package's dependencies, unless they are newer than its lock file.
pub fn npm_packages(sh: &Shell) -> Result<()> {
    let modified = |path| fs::metadata(sh.current_dir().join(path))?.modified();
    if modified("node_modules/.package-lock.json").ok() < Some(modified("package-lock.json")?) {
        cmd!(sh, "{NPM} ci").run().context("the tasks need Node 20.19 or later, with npm")?;
    }
    Ok(())
}

/// Sets `NODE_24` to a Node 24, or `NODE_22_19` to a Node 22.19, unless it is set.
pub fn node(sh: &Shell, version: &str) -> Result<()> {
    let variable = format!("NODE_{}", version.replace('.', "_"));
    if sh.var_os(&variable).is_some() {
        return Ok(());
    }
    let packages = [format!("nodejs={version}")];
    if cmd!(sh, "node --version").read()?.starts_with(&format!("v{version}.")) {
        sh.set_var(variable, "node");
    } else if let Some(bin) = conda(sh, &format!("node-{version}"), &packages)? {
        sh.set_var(variable, bin.join("node"));
    } else {
        bail!("install Node {version} and set {variable} to its `node`, or install micromamba");
    }
    Ok(())
}

/// Sets a variable, such as `BUN`, to conda-forge's build of a program, or else to the one on PATH.
pub fn conda_program(sh: &Shell, name: &str, version: &str) -> Result<()> {
    let variable = name.to_uppercase();
    if sh.var_os(&variable).is_none() {
        let bin = conda(sh, &format!("{name}-{version}"), &[format!("{name}={version}")])?;
        let program = bin.map(|bin| bin.join(name)).or_else(|| on_path(name));
        let help = || format!("put {name} {version} on PATH, or install micromamba");
        sh.set_var(variable, program.with_context(help)?);
    }
    Ok(())
}

/// Finds a program by any of its names, or else installs the Debian package called `name`.
pub fn debian_program(sh: &Shell, name: &str, other_names: &[&str]) -> Result<PathBuf> {
    let find = || [name].iter().chain(other_names).find_map(|name| on_path(name));
    let is_root = || cmd!(sh, "id -u").read().is_ok_and(|user| user == "0");
    if find().is_none() && on_path("apt-get").is_some() && is_root() {
        cmd!(sh, "apt-get update --quiet").run()?;
        cmd!(sh, "apt-get install --quiet --yes --no-install-recommends {name}")
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;
    }
    find().with_context(|| format!("put {name} on PATH; on Debian: sudo apt-get install {name}"))
}

/// Gives the `bin` folder of a cached conda-forge environment, if it exists or can be made.
fn conda(sh: &Shell, name: &str, packages: &[String]) -> Result<Option<PathBuf>> {
    let prefix = cache()?.join(name);
    // Written last, so an interrupted installation has none.
    let done = prefix.join("conda-meta/history");
    if !fs::metadata(done).is_ok_and(|history| history.len() > 0) {
        if on_path("micromamba").is_none() {
            return Ok(None);
        }
        sh.remove_path(&prefix)?;
        cmd!(sh, "micromamba create -q -y -p {prefix} -c conda-forge {packages...}").run()?;
    }
    Ok(Some(prefix.join("bin")))
}

fn cache() -> Result<PathBuf> {
    let base = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|base| base.is_absolute());
    let base = base.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(base.context("set HOME or XDG_CACHE_HOME")?.join("tailloop"))
}

fn on_path(name: &str) -> Option<PathBuf> {
    let file = Path::new(name).with_extension(env::consts::EXE_EXTENSION);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&file)).find(|it| it.is_file())
}
