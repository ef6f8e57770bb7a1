//! Does with a list of jobs what the command line asks.

use crate::{args::Args, build, explain, plan::Job, report::Status};

pub fn run(jobs: &[Job], args: &Args) -> Status {
    if args.explain { explain::run(jobs, args) } else { build::run(jobs, args) }
}
