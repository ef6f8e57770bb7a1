//! Where a path really leads, so that two spellings of one file compare equal.

use std::{
    fs,
    path::{self, Component, Path, PathBuf},
};

use rustc_hash::FxHashMap;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Clone)]
pub struct Place {
    /// As the user would write it.
    pub path: PathBuf,
    /// Absolute, and free of symbolic links. The file need not exist.
    pub real: PathBuf,
}

/// Remembers folders, so that a file costs one system call at most.
#[derive(Default)]
pub struct Resolver {
    folders: FxHashMap<PathBuf, PathBuf>,
}

impl Resolver {
    pub fn place(&mut self, path: PathBuf) -> Place {
        let mut real = self.in_real_folder(&path);
        for _ in 0..MAX_LINKS {
            let Ok(target) = fs::read_link(&real) else { break };
            real = self.in_real_folder(&real.with_file_name(target));
        }
        // Elsewhere file names commonly ignore case, and only the system knows the true one.
        if cfg!(not(target_os = "linux")) {
            real = real.canonicalize().unwrap_or(real);
        }
        Place { path, real }
    }

    /// Resolves all but the last component.
    pub fn in_real_folder(&mut self, path: &Path) -> PathBuf {
        match (path.parent(), path.components().next_back()) {
            (Some(folder), Some(Component::Normal(name))) => self.folder(folder).join(name),
            (Some(folder), Some(Component::ParentDir)) => {
                let folder = self.folder(folder);
                folder.parent().unwrap_or(folder).into()
            }
            _ => path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into()),
        }
    }

    pub fn folder(&mut self, path: &Path) -> &Path {
        if !self.folders.contains_key(path) {
            let real = Path::new(".").join(path).canonicalize();
            let real = real.unwrap_or_else(|_| self.in_real_folder(path));
            self.folders.insert(path.into(), real);
        }
        &self.folders[path]
    }
}
