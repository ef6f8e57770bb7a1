//! Turns the command line into jobs, and refuses one that would lose a file. Writes nothing.

mod clashes;
mod filter;
mod job;
mod walk;
#[cfg(windows)]
mod wildcards;

use std::path::PathBuf;

pub use job::{Input, Job, javascript_name};
use tailloop::internal::is_declaration_file;
use walk::{Found, Walker};
#[cfg(windows)]
pub use wildcards::expand_wildcards;

use crate::{
    args::{Args, MapPlace},
    files::Resolver,
    report::Mistake,
};

pub struct Plan {
    /// In the order of the arguments, and by name within a folder.
    pub jobs: Vec<Job>,
    /// The real path of every folder that was searched.
    pub folders: Vec<PathBuf>,
}

impl Plan {
    pub fn new(args: &Args) -> Result<Self, Mistake> {
        let mut walker = Walker::new(args)?;
        for path in &args.paths {
            walker.visit(path);
        }
        let Walker { mut resolver, found, folders, .. } = walker;
        let found = found.into_iter().filter(|found| found.is_code || !args.explain);
        let mut jobs = found.map(|found| job(found, args, &mut resolver)).collect();
        clashes::drop_repeats(&mut jobs);
        clashes::check(&jobs, args)?;
        Ok(Self { jobs, folders })
    }
}

fn job(found: Found, args: &Args, resolver: &mut Resolver) -> Job {
    let Found { name, input, relative, is_code } = found;
    let output = if args.explain || matches!(input, Input::Unreadable(_)) {
        None
    } else if args.write {
        input.file().cloned()
    } else if let Some(folder) = &args.out_dir {
        let lowered = args.target.filter(|_| is_code).and_then(|_| javascript_name(&relative));
        Some(resolver.place(folder.join(lowered.unwrap_or(relative))))
    } else {
        args.out_file.clone().map(|path| resolver.place(path))
    };
    let has_map =
        is_code && !is_declaration_file(&name) && args.source_maps == Some(MapPlace::External);
    let map = output.as_ref().filter(|_| has_map);
    let map = map.map(|output| resolver.place(output.path.with_added_extension("map")));
    Job { name, input, is_code, output, map }
}
