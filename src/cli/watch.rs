//! `--watch`: plans again after every burst of changes, and builds what differs.
//!
//! Events only say that it is time to look. That makes a save by rename, a moved folder and a lost
//! event all the same case.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant, SystemTime},
};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    args::Args,
    plan::{Input, Job, Plan, Resolver},
    report::{Failure, Mistake, Status, printable, terminal},
};

/// A save takes several steps; this long a silence ends the burst.
const SILENCE: Duration = Duration::from_millis(40);
/// A file that is written without pause must not hold up the build.
const LONGEST_BURST: Duration = Duration::from_millis(500);

/// An input, and the output that it goes to.
type Key = (PathBuf, Option<PathBuf>);
type Stamp = Option<(SystemTime, u64)>;

struct Watch<'a> {
    args: &'a Args,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Each job of the last round, and the state that its input was in.
    built: FxHashMap<Key, (Job, Stamp)>,
}

/// Returns only if watching is impossible.
pub fn run(args: &Args) -> Status {
    watch(args).unwrap_or_else(|error| {
        terminal::eprint(&terminal::error(&format!("cannot watch for changes: {error}")));
        Status::FileFailed
    })
}

fn watch(args: &Args) -> notify::Result<Status> {
    let (sender, events) = mpsc::channel();
    let config = Config::default().with_event_kinds(EventKindMask::CORE);
    let watcher = RecommendedWatcher::new(sender, config)?;
    let mut watch = Watch { args, watcher, events, built: FxHashMap::default() };

    let plan = match watch.plan()? {
        Ok(plan) => plan,
        Err(mistake) => return Ok(mistake.report()),
    };
    let is_mistyped = args.paths.iter().any(|path| !path.exists());
    let status = crate::run(&watch.changed(plan, &FxHashSet::default()), args);
    if is_mistyped {
        return Ok(status);
    }
    watch.say("Watching for changes.");
    let mut reported = None;
    while !terminal::is_closed() {
        let touched = watch.wait()?;
        match watch.plan()? {
            Ok(plan) => {
                reported = None;
                let jobs = watch.changed(plan, &touched);
                if !jobs.is_empty() {
                    crate::run(&jobs, args);
                }
            }
            // A clash lasts until the user renames one of the files, and is said once.
            Err(mistake) if reported.as_ref() == Some(&mistake) => {}
            Err(mistake) => _ = reported.insert(mistake).report(),
        }
    }
    Ok(Status::Success)
}

impl Watch<'_> {
    /// Plans until every folder was already watched when it was searched, so no file slips by.
    fn plan(&mut self) -> notify::Result<Result<Plan, Mistake>> {
        let mut watched = FxHashSet::default();
        loop {
            let plan = match Plan::new(self.args) {
                Ok(plan) => plan,
                Err(mistake) => return Ok(Err(mistake)),
            };
            let before = watched.len();
            for folder in self.folders(&plan) {
                // Watching again is harmless, and needed for a folder that was replaced.
                if watched.insert(folder.clone())
                    && let Err(error) = self.watcher.watch(&folder, RecursiveMode::NonRecursive)
                    && folder.read_dir().is_ok()
                {
                    return Err(error);
                }
            }
            if watched.len() == before {
                return Ok(Ok(plan));
            }
        }
    }

    /// One by one, so that node_modules costs nothing. Parents show a named path being replaced.
    fn folders(&self, plan: &Plan) -> Vec<PathBuf> {
        let mut resolver = Resolver::default();
        let named: Vec<_> =
            self.args.paths.iter().map(|path| resolver.in_real_folder(path)).collect();
        let above = named.iter().filter_map(|path| path.ancestors().skip(1).find(|up| up.is_dir()));
        let around = plan.jobs.iter().filter_map(|job| job.input.file()?.real.parent());
        let searched = plan.folders.iter().map(PathBuf::as_path);
        let folders: FxHashSet<_> = searched.chain(above).chain(around).collect();
        folders.into_iter().map(Path::to_owned).collect()
    }

    /// Waits for a burst of events, and gives the paths that they name.
    fn wait(&self) -> notify::Result<FxHashSet<PathBuf>> {
        let first =
            self.events.recv().map_err(|_| notify::Error::generic("the watcher stopped"))?;
        let started = Instant::now();
        let rest = std::iter::from_fn(|| {
            (started.elapsed() < LONGEST_BURST).then(|| self.events.recv_timeout(SILENCE).ok())?
        });
        Ok([first].into_iter().chain(rest).flatten().flat_map(|event| event.paths).collect())
    }

    /// Gives the jobs to do again, and removes the outputs of inputs that are gone.
    fn changed(&mut self, plan: Plan, touched: &FxHashSet<PathBuf>) -> Vec<Job> {
        let mut earlier = std::mem::take(&mut self.built);
        let mut changed = Vec::new();
        for job in plan.jobs {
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
        let is_gone = |job: &Job| matches!(&job.input, Input::File(input) if matches!(input.path.try_exists(), Ok(false)));
        let mut gone: Vec<_> = dropped.filter(is_gone).collect();
        gone.sort_by(|a, b| a.name.cmp(&b.name));
        for output in
            gone.iter().flat_map(Job::outputs).filter(|output| !in_use.contains(&output.real))
        {
            match fs::remove_file(&output.path) {
                Ok(()) => self.say(&format!("Removed {}.", output.path.display())),
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
                Err(error) => {
                    terminal::eprint(&Failure::io("remove", &output.path, &error).rendered)
                }
            }
        }
    }

    fn say(&self, news: &str) {
        if !self.args.quiet {
            terminal::eprint(&format!("{}\n", printable(news)));
        }
    }
}
