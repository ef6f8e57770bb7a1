//! Turns the command line into jobs, and refuses one that would lose a file. Writes nothing.

mod clashes;
mod filter;
mod place;
mod walk;

use std::path::{Path, PathBuf};

pub use place::{Place, Resolver};
use tailloop::internal::is_declaration_file;
use walk::{Found, Walker};

use crate::{
    args::{Args, MapPlace},
    report::{Failure, Mistake},
};

pub struct Plan {
    /// In the order of the arguments, and by name within a folder.
    pub jobs: Vec<Job>,
    /// The real path of every folder that was searched.
    pub folders: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct Job {
    /// What messages call the input.
    pub name: String,
    pub input: Input,
    /// Otherwise it is copied.
    pub is_code: bool,
    /// Absent for standard output.
    pub output: Option<Place>,
    /// Present for an external source map.
    pub map: Option<Place>,
}

#[derive(Clone)]
pub enum Input {
    File(Place),
    Stdin,
    /// Found while walking, and reported in its turn.
    Unreadable(Failure),
}

impl Plan {
    pub fn new(args: &Args) -> Result<Self, Mistake> {
        let mut walker = Walker::new(args)?;
        for path in &args.paths {
            walker.visit(path);
        }
        let Walker { mut resolver, found, folders, .. } = walker;
        let found = found.into_iter().filter(|found| found.is_code || !args.explain);
        let mut jobs = found.map(|found| Job::new(found, args, &mut resolver)).collect();
        clashes::drop_repeats(&mut jobs);
        clashes::check(&jobs, args)?;
        Ok(Self { jobs, folders })
    }
}

impl Job {
    fn new(found: Found, args: &Args, resolver: &mut Resolver) -> Self {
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
        Self { name, input, is_code, output, map }
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Place> {
        self.output.iter().chain(&self.map)
    }
}

impl Input {
    pub fn file(&self) -> Option<&Place> {
        if let Self::File(place) = self { Some(place) } else { None }
    }
}

/// What tsc calls the output of a TypeScript file. Declaration files have none.
pub fn javascript_name(path: &Path) -> Option<PathBuf> {
    let extension = match path.extension()?.to_ascii_lowercase().to_str()? {
        "ts" => "js",
        "mts" => "mjs",
        "cts" => "cjs",
        "tsx" => "jsx",
        _ => return None,
    };
    (!is_declaration_file(&path.to_string_lossy())).then(|| path.with_extension(extension))
}
