//! One input, and where it goes.

use std::{
    io,
    path::{Path, PathBuf},
};

use tailloop::internal::is_declaration_file;

use crate::{
    files::{self, Contents, Place},
    report::Failure,
};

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

impl Job {
    pub fn read(&self) -> Result<Contents, Failure> {
        let contents = match &self.input {
            Input::File(place) => files::read(&place.path),
            Input::Stdin => files::read_stdin(),
            Input::Unreadable(failure) => return Err(failure.clone()),
        };
        contents.map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => {
                Failure::of_file("too-large", format!("{}: {error}", self.name))
            }
            _ => Failure::io("read", &self.name, &error),
        })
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
