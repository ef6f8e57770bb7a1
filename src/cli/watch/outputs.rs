//! What has been built, and so what is due and what is left over.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    time::SystemTime,
};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    args::Args,
    files::Place,
    plan::Job,
    report::{Failure, terminal},
};

/// An input, and the output that it goes to.
type Key = (PathBuf, Option<PathBuf>);
type Stamp = Option<(SystemTime, u64)>;

pub struct Outputs<'a> {
    args: &'a Args,
    /// Each job of the last round, and the state that its input was in.
    built: FxHashMap<Key, (Job, Stamp)>,
}

impl<'a> Outputs<'a> {
    pub fn new(args: &'a Args) -> Self {
        Self { args, built: FxHashMap::default() }
    }

    /// Gives the jobs to do again, and removes the outputs of inputs that are gone.
    pub fn update(&mut self, jobs: Vec<Job>, touched: &FxHashSet<PathBuf>) -> Vec<Job> {
        let mut earlier = std::mem::take(&mut self.built);
        let mut changed = Vec::new();
        for job in jobs {
            let input = job.input.file().map_or(job.name.as_ref(), |place| &*place.real);
            let key = (input.to_owned(), job.output.as_ref().map(|output| output.real.clone()));
            let stamp =
                fs::metadata(input).and_then(|file| Ok((file.modified()?, file.len()))).ok();
            let is_touched = touched.contains(input)
                || self.args.source_maps.is_some()
                    && touched.contains(&input.with_added_extension("map"));
            if earlier.remove(&key).is_none_or(|(_, old)| old != stamp) || is_touched {
                changed.push(job.clone());
            }
            self.built.insert(key, (job, stamp));
        }
        self.remove_outputs(earlier.into_values().map(|(job, _)| job));
        changed
    }

    fn remove_outputs(&self, dropped: impl Iterator<Item = Job>) {
        let jobs = || self.built.values().map(|(job, _)| job);
        let in_use: FxHashSet<_> = jobs()
            .flat_map(|job| job.outputs().chain(job.input.file()))
            .map(|place| &place.real)
            .collect();
        let mut gone: Vec<_> =
            dropped.filter(|job| job.input.file().is_some_and(is_gone)).collect();
        gone.sort_by(|a, b| a.name.cmp(&b.name));
        for output in gone.iter().flat_map(Job::outputs) {
            if !in_use.contains(&output.real) {
                self.remove(&output.path);
            }
        }
    }

    fn remove(&self, output: &Path) {
        match fs::remove_file(output) {
            Ok(()) => terminal::news(&format!("Removed {}.", output.display()), self.args.quiet),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => terminal::eprint(&Failure::io("remove", output, &error).rendered),
        }
        // An empty folder would stand in the way of a file of its name.
        let Some(out_dir) = &self.args.out_dir else { return };
        for folder in output.ancestors().skip(1).take_while(|folder| folder != out_dir) {
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
    }
}

/// Also true if the file has become a folder, or its folder a file.
fn is_gone(input: &Place) -> bool {
    match fs::metadata(&input.path) {
        Ok(metadata) => metadata.is_dir(),
        Err(error) => matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory),
    }
}
