//! The `tailloop` command: `plan` decides what goes where, `build` or `explain` handles each
//! file, `files` reads and writes, and `report` talks to the user.

mod args;
mod batch;
mod build;
mod command;
mod es5;
mod explain;
mod files;
mod maps;
mod plan;
mod report;
mod watch;

use std::process::ExitCode;

use args::Args;
use plan::Plan;
use report::{Status, terminal};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let args = Args::from_command_line();
    #[cfg(windows)]
    let args = Args { paths: plan::expand_wildcards(args.paths), ..args };
    files::survive_size_limit();
    let status = if let Some(shell) = args.completions {
        terminal::print(&args::completions(shell));
        Status::Success
    } else if args.watch {
        watch::run(&args)
    } else {
        match Plan::new(&args) {
            Ok(plan) => command::run(&plan.jobs, &args),
            Err(mistake) => mistake.report(),
        }
    };
    ExitCode::from(status as u8)
}
