//! Finds jobs that would undo each other or destroy an input.

use std::{ffi::OsStr, path::PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::job::Job;
use crate::{args::Args, files::Place, report::Mistake};

/// Drops a job that another one covers: a file reached twice, or the copy of a map that is remade.
pub fn drop_repeats(jobs: &mut Vec<Job>) {
    let real = |place: Option<&Place>| place.map(|place| place.real.clone().into_os_string());
    let maps: FxHashSet<PathBuf> =
        jobs.iter().flat_map(|job| &job.map).map(|map| map.real.clone()).collect();
    let mut seen = FxHashSet::default();
    jobs.retain(|job| {
        let is_old_map = !job.is_code && job.outputs().any(|output| maps.contains(&output.real));
        let input = real(job.input.file()).ok_or_else(|| job.name.clone());
        !is_old_map && seen.insert((input, real(job.output.as_ref())))
    });
}

pub fn check(jobs: &[Job], args: &Args) -> Result<(), Mistake> {
    if args.prints_code() && args.source_maps.is_some() && jobs.len() > 1 {
        return Err(Mistake("source maps for several files need --out-dir".into()));
    }
    let inputs: FxHashMap<&OsStr, &Job> =
        jobs.iter().filter_map(|job| Some((job.input.file()?.real.as_os_str(), job))).collect();
    let mut writers = FxHashMap::default();
    for job in jobs {
        for Place { path, real } in job.outputs() {
            let (name, path) = (&job.name, path.display());
            if let Some(Job { name: other, .. }) = writers.insert(real.as_os_str(), job) {
                let advice =
                    if args.out_file.is_some() { "; use --out-dir for several files" } else { "" };
                return Err(Mistake(format!(
                    "{other} and {name} would both be written to {path}{advice}"
                )));
            }
            if let Some(Job { name: input, .. }) = inputs.get(real.as_os_str())
                && !args.write
            {
                return Err(Mistake(format!(
                    "the output {path} would overwrite the input {input}; \
                     choose another place, or use --write to rewrite files in place"
                )));
            }
        }
    }
    Ok(())
}
