//! Finds the files under the paths that the user named.

use std::{
    io,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::{filter::Filter, job::Input};
use crate::{
    args::{Args, is_standard_stream},
    files::{DRAFT_PREFIX, Place, Resolver},
    report::{Failure, Mistake, shown},
};

const PACKAGES: &str = "node_modules";

pub struct Found {
    pub name: String,
    pub input: Input,
    /// Its path below `--out-dir`.
    pub relative: PathBuf,
    pub is_code: bool,
}

pub struct Walker<'a> {
    args: &'a Args,
    filter: Filter,
    out_dir: Option<PathBuf>,
    pub resolver: Resolver,
    pub found: Vec<Found>,
    /// The real path of every folder that was entered.
    pub folders: Vec<PathBuf>,
}

impl<'a> Walker<'a> {
    pub fn new(args: &'a Args) -> Result<Self, Mistake> {
        let mut resolver = Resolver::default();
        let out_dir = args.out_dir.as_ref().map(|path| resolver.folder(path).into());
        let filter = Filter::new(args)?;
        Ok(Self { args, filter, out_dir, resolver, found: vec![], folders: vec![] })
    }

    pub fn visit(&mut self, root: &Path) {
        if is_standard_stream(root) {
            let name = self.args.filename.as_deref().unwrap_or("<stdin>".as_ref());
            self.add(name, base_name(name), Input::Stdin, true);
        } else if self.filter.ignores_named(root) {
            // A shell's glob names files that the user means to leave out.
        } else if root.is_dir() {
            self.walk(root);
        } else {
            // A named file is code whatever it is called, unless `src/* -D` brought it along.
            let is_code = !self.args.copy_files || self.filter.is_code(root);
            let input = Input::File(self.resolver.place(root.into()));
            self.add(root, base_name(root), input, is_code);
        }
    }

    fn walk(&mut self, root: &Path) {
        let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if entry.depth() > 0 && self.skips_folder(entry.path(), root) {
                        entries.skip_current_dir();
                    } else {
                        self.folders.push(self.resolver.folder(entry.path()).into());
                    }
                }
                Ok(entry) if entry.file_type().is_file() && self.wants(entry.path(), root) => {
                    let input = Input::File(self.place(&entry));
                    let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
                    self.add(entry.path(), relative, input, self.filter.is_code(entry.path()));
                }
                Ok(_) => {}
                // An error without a cause is a link back to a folder that is being walked.
                Err(error) => {
                    if let Some(cause) = error.io_error() {
                        self.add_unreadable(error.path().unwrap_or(root), root, cause);
                    }
                }
            }
        }
    }

    fn skips_folder(&mut self, path: &Path, root: &Path) -> bool {
        base_name(path).as_os_str().as_encoded_bytes().starts_with(b".")
            || path.ends_with(PACKAGES) && !root.ends_with(PACKAGES)
            || self.filter.ignores(path, root)
            || self.out_dir.as_ref().is_some_and(|out| self.resolver.folder(path) == out)
    }

    fn wants(&self, path: &Path, root: &Path) -> bool {
        // Emacs's locks and macOS's resource forks end in the name of the file that they belong to.
        let name = base_name(path).as_os_str().as_encoded_bytes();
        let is_litter =
            [".#", "._", DRAFT_PREFIX].iter().any(|start| name.starts_with(start.as_bytes()));
        let copies = self.args.copy_files && !self.args.explain;
        (copies || self.filter.is_code(path)) && !is_litter && !self.filter.ignores(path, root)
    }

    fn place(&mut self, entry: &DirEntry) -> Place {
        let path = entry.path().to_owned();
        if entry.path_is_symlink() {
            self.resolver.place(path)
        } else {
            Place { real: self.resolver.in_real_folder(&path), path }
        }
    }

    fn add_unreadable(&mut self, path: &Path, root: &Path, cause: &io::Error) {
        let matters = if path.is_dir() {
            path == root || !self.skips_folder(path, root)
        } else {
            self.wants(path, root)
        };
        if matters {
            self.add(path, path, Input::Unreadable(Failure::io("read", path, cause)), true);
        }
    }

    fn add(&mut self, path: &Path, relative: &Path, input: Input, is_code: bool) {
        let name = shown(path);
        self.found.push(Found { name, input, relative: relative.into(), is_code });
    }
}

fn base_name(path: &Path) -> &Path {
    path.file_name().map_or(path, Path::new)
}
