//! Keeps a changing set of folders watched.

use std::{
    collections::BTreeSet,
    iter,
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use rustc_hash::FxHashSet;

/// A save takes several steps; this long a silence ends the burst.
const SILENCE: Duration = Duration::from_millis(40);
/// A file that is written without pause must not hold up the build.
const LONGEST_BURST: Duration = Duration::from_millis(500);

/// These systems watch a tree for the price of a folder. Elsewhere each folder in it costs a watch,
/// so they are watched one by one, and node_modules costs nothing.
const WATCHES_TREES: bool = cfg!(any(target_os = "macos", windows));
/// macOS allows 21 at its default limit of open files.
const MOST_TREES: usize = 16;

pub type Folders = BTreeSet<PathBuf>;

pub struct FolderWatcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    wanted: Folders,
    /// Those of `wanted`, or trees that hold them.
    watched: Folders,
}

impl FolderWatcher {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(sender, config)?;
        Ok(Self { watcher, events, wanted: Folders::new(), watched: Folders::new() })
    }

    /// Watches these folders and no others.
    pub fn watch(&mut self, wanted: Folders) -> notify::Result<()> {
        let (watched, mode) = match WATCHES_TREES {
            true => (trees(&wanted), RecursiveMode::Recursive),
            false => (wanted.clone(), RecursiveMode::NonRecursive),
        };
        for folder in self.watched.difference(&watched) {
            // The watch of a deleted folder is gone already.
            let _ = self.watcher.unwatch(folder);
        }
        // Watching again is harmless, and needed for a folder that was replaced.
        for folder in &watched {
            if let Err(error) = self.watcher.watch(folder, mode)
                && folder.read_dir().is_ok()
            {
                return Err(error);
            }
        }
        (self.wanted, self.watched) = (wanted, watched);
        Ok(())
    }

    /// Waits for a burst of events, and gives the paths that they name.
    pub fn wait(&self) -> notify::Result<FxHashSet<PathBuf>> {
        let first = self.events.iter().find(|event| self.matters(event));
        let first = first.ok_or_else(|| notify::Error::generic("the watcher stopped"))?;
        let started = Instant::now();
        let rest = iter::from_fn(|| {
            (started.elapsed() < LONGEST_BURST).then(|| self.events.recv_timeout(SILENCE).ok())?
        });
        Ok([first].into_iter().chain(rest).flatten().flat_map(|event| event.paths).collect())
    }

    /// A tree also tells of the folders in it that are not wanted. A lost event could be anywhere.
    fn matters(&self, event: &notify::Result<Event>) -> bool {
        let Ok(event) = event else { return true };
        let is_wanted =
            |path: &PathBuf| path.ancestors().take(2).any(|it| self.wanted.contains(it));
        event.need_rescan() || event.paths.iter().any(is_wanted)
    }
}

/// A few trees that hold all of `folders`, and little else.
fn trees(folders: &Folders) -> Folders {
    let depth = |folder: &PathBuf| folder.components().count();
    let cut_to = |depth| {
        let cut: Folders = folders.iter().map(|it| it.components().take(depth).collect()).collect();
        let is_outermost = |it: &&PathBuf| !it.ancestors().skip(1).any(|up| cut.contains(up));
        cut.iter().filter(is_outermost).cloned().collect::<Folders>()
    };
    let deepest = folders.iter().map(depth).max().unwrap_or(0);
    (1..=deepest).rev().map(cut_to).find(|trees| trees.len() <= MOST_TREES).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn folders(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Folders {
        paths.into_iter().map(|path| path.as_ref().into()).collect()
    }

    #[test]
    fn a_root_holds_the_folders_in_it() {
        let mut wanted = folders((0..100).map(|index| format!("/app/src/{index}/deep")));
        wanted.extend(folders(["/app/src", "/app/src-other", "/linked/lib"]));
        assert_eq!(trees(&wanted), folders(["/app/src", "/app/src-other", "/linked/lib"]));
    }

    #[test]
    fn many_roots_give_way_to_the_folder_above() {
        let mut wanted = folders((0..100).map(|index| format!("/app/packages/{index}/src")));
        wanted.insert("/linked".into());
        assert_eq!(trees(&wanted), folders(["/app/packages", "/linked"]));
    }
}
