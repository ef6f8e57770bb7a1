//! Builds and packs the npm packages.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup::{self, NPM, WASM_TARGET};

/// swc cannot grow its stack on wasm. Pages that are never touched cost nothing.
const LARGE_STACK: &str = "-Clink-arg=-zstack-size=8388608";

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

const SWC_PLUGIN: Package = Package {
    folder: "npm/swc-plugin-tailloop",
    crate_name: "swc-plugin-tailloop",
    wasm: "swc_plugin_tailloop.wasm",
    profile: "wasm-small",
    // The cfg lets the plugin run in a newer host, whose AST has nodes that it does not know.
    rustflags: &[LARGE_STACK, "--cfg=swc_ast_unknown"],
};

pub fn run(sh: &Shell) -> Result<()> {
    sh.remove_path("target/dist")?;
    let dist = sh.create_dir("target/dist")?;
    for package in [TAILLOOP, SWC_PLUGIN] {
        package.build(sh)?;
        package.pack(sh, &dist)?;
    }
    Ok(())
}

impl Package {
    /// Puts the WebAssembly module in the package's folder.
    pub fn build(&self, sh: &Shell) -> Result<()> {
        let Self { folder, crate_name, wasm, profile, rustflags } = self;
        let _toolchain = setup::wasm_toolchain(sh)?;
        // A folder of its own, since the compiler may not be the one that builds the rest.
        let target_dir = Path::new("target/wasm-build");
        cmd!(sh, "cargo build --locked --package {crate_name} --profile {profile}")
            .args(["--target", WASM_TARGET, "--target-dir"])
            .arg(target_dir)
            .env("RUSTFLAGS", rustflags.join(" "))
            .run()?;
        let built = format!("{WASM_TARGET}/{profile}/{}.wasm", crate_name.replace('-', "_"));
        let (built, packed) = (target_dir.join(built), Path::new(folder).join(wasm));
        setup::npm_packages(sh)?;
        Ok(cmd!(sh, "{NPM} exec --no -- wasm-opt -Oz --strip-producers {built} -o {packed}")
            .run()?)
    }

    fn pack(&self, sh: &Shell, destination: &Path) -> Result<()> {
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            sh.copy_file(licence, self.folder)?;
        }
        let _folder = sh.push_dir(self.folder);
        Ok(cmd!(sh, "{NPM} pack --loglevel warn --pack-destination {destination}").run()?)
    }
}
