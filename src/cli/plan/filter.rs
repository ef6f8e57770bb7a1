//! `--ignore` and `--extensions`.

use std::{
    env,
    path::{Path, PathBuf},
};

use globset::{GlobBuilder, GlobSet};

use crate::{args::Args, report::Mistake};

pub struct Filter {
    ignored: GlobSet,
    /// Each starts with a dot.
    extensions: Vec<String>,
    working_folder: PathBuf,
}

impl Filter {
    pub fn new(args: &Args) -> Result<Self, Mistake> {
        let working_folder = env::current_dir().unwrap_or_default();
        let compile = |glob: &str| {
            let glob = from_folder(&working_folder, Path::new(glob.trim())).to_string_lossy();
            GlobBuilder::new(glob.trim_end_matches('/')).literal_separator(true).build()
        };
        let globs = args.ignore.iter().flat_map(|list| split_outside_braces(list)).map(compile);
        let ignored = globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new);
        let dotted = |extension: &String| format!(".{}", extension.trim().trim_start_matches('.'));
        Ok(Self {
            ignored: ignored.map_err(|error| Mistake(format!("--ignore: {error}")))?,
            extensions: args.extensions.iter().map(dotted).collect(),
            working_folder,
        })
    }

    pub fn is_code(&self, path: &Path) -> bool {
        let path = path.as_os_str().as_encoded_bytes();
        self.extensions.iter().any(|extension| {
            let start = path.len().saturating_sub(extension.len());
            path[start..].eq_ignore_ascii_case(extension.as_bytes())
        })
    }

    /// Also looks at the folders above `path`, up to the working folder.
    pub fn ignores_named(&self, path: &Path) -> bool {
        let path = from_folder(&self.working_folder, path);
        let levels = if path.is_absolute() { 1 } else { usize::MAX };
        path.ancestors().take(levels).any(|above| self.ignores(above, path))
    }

    /// A glob may match the name, or the path from the named folder `root` or the working folder.
    pub fn ignores(&self, path: &Path, root: &Path) -> bool {
        if self.ignored.is_empty() {
            return false;
        }
        let spellings = [
            path.file_name().map(Path::new),
            path.strip_prefix(root).ok(),
            Some(from_folder(&self.working_folder, path)),
        ];
        let mut spellings = spellings.into_iter().flatten().filter(|path| *path != Path::new(""));
        spellings.any(|spelling| self.ignored.is_match(spelling))
    }
}

/// Drops a leading `./`, or a leading `folder`.
fn from_folder<'a>(folder: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(".").or_else(|_| path.strip_prefix(folder)).unwrap_or(path)
}

/// `a,*.{b,c}` is two globs.
fn split_outside_braces(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_separator = move |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    };
    list.split(is_separator).filter(|glob| !glob.trim().is_empty())
}
