//! What the user is told: failures, summaries and the exit status.

mod failure;
pub mod terminal;

use std::{borrow::Cow, path::Path};

pub use failure::{Failure, Problem};

#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    FileFailed = 1,
    WrongUsage = 2,
}

impl Status {
    pub fn after(failed_files: usize) -> Self {
        if failed_files == 0 { Self::Success } else { Self::FileFailed }
    }
}

/// A command that cannot be carried out as given, found before anything is written.
#[derive(PartialEq)]
pub struct Mistake(pub String);

impl Mistake {
    pub fn report(&self) -> Status {
        terminal::eprint(&terminal::error(&self.0));
        Status::WrongUsage
    }
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `./a.js` is shown as `a.js`.
pub fn shown(path: &Path) -> String {
    let short = path.strip_prefix(".").ok().filter(|rest| *rest != Path::new(""));
    short.unwrap_or(path).to_string_lossy().into_owned()
}

/// Keeps a user's text from driving the terminal or faking a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let escape =
        |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(escape).collect()
}
