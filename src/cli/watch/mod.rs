//! `--watch`: plans again after every burst of changes, and builds what differs.
//!
//! Events only say that it is time to look. That makes a save by rename, a moved folder and a lost
//! event all the same case.

mod folders;
mod outputs;

use std::path::{Path, PathBuf};

use folders::{FolderWatcher, Folders};
use outputs::Outputs;

use crate::{
    args::Args,
    build, command,
    files::Resolver,
    plan::Plan,
    report::{Mistake, Status, terminal},
};

/// Returns only if watching is impossible.
pub fn run(args: &Args) -> Status {
    watch(args).unwrap_or_else(|error| {
        terminal::eprint(&terminal::error(&format!("cannot watch for changes: {error}")));
        Status::FileFailed
    })
}

fn watch(args: &Args) -> notify::Result<Status> {
    let (mut watcher, mut outputs) = (FolderWatcher::new()?, Outputs::new(args));
    let jobs = match plan(args, &mut watcher)? {
        Ok(plan) => outputs.update(plan.jobs, &Default::default()),
        Err(mistake) => return Ok(mistake.report()),
    };
    let is_mistyped = args.paths.iter().any(|path| !path.exists());
    let status = command::run(&jobs, args);
    if is_mistyped {
        return Ok(status);
    }
    terminal::news("Watching for changes.", args.quiet);

    // What is said may go to a log that is watched and copied. So a round that only copies says
    // nothing but errors, and those once, as does a clash that lasts until the user renames a file.
    let mut last_errors = String::new();
    while !terminal::is_closed() {
        let touched = watcher.wait()?;
        let errors = match plan(args, &mut watcher)?.map(|plan| outputs.update(plan.jobs, &touched))
        {
            Ok(jobs) if jobs.iter().any(|job| job.is_code) => {
                command::run(&jobs, args);
                String::new()
            }
            Ok(copies) => build::silently(&copies, args),
            Err(Mistake(message)) => terminal::error(&message),
        };
        if errors != last_errors {
            terminal::eprint(&errors);
            last_errors = errors;
        }
    }
    Ok(Status::Success)
}

/// Plans until every folder was already watched when it was searched, so no file slips by.
fn plan(args: &Args, watcher: &mut FolderWatcher) -> notify::Result<Result<Plan, Mistake>> {
    let mut watched = None;
    loop {
        let plan = match Plan::new(args) {
            Ok(plan) => plan,
            Err(mistake) => return Ok(Err(mistake)),
        };
        let folders = folders(&plan, args);
        if watched.is_some_and(|watched| folders.is_subset(&watched)) {
            return Ok(Ok(plan));
        }
        watcher.watch(folders.clone())?;
        watched = Some(folders);
    }
}

/// The folders of the inputs. Those above the named paths show one being replaced.
fn folders(plan: &Plan, args: &Args) -> Folders {
    let mut resolver = Resolver::default();
    let named: Vec<_> = args.paths.iter().map(|path| resolver.in_real_folder(path)).collect();
    let above = named.iter().filter_map(|path| path.ancestors().skip(1).find(|up| up.is_dir()));
    let around = plan.jobs.iter().filter_map(|job| job.input.file()?.real.parent());
    let searched = plan.folders.iter().map(PathBuf::as_path);
    searched.chain(above).chain(around).map(Path::to_owned).collect()
}
