//! What callers tell tailloop about a text.

use crate::{
    analysis::{Detail, Mode},
    report::{Diagnostic, Error},
};

/// Start from the default, and chain the methods.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) filename: Option<String>,
    pub(crate) mode: Mode,
    pub(crate) source_map: bool,
    pub(crate) tuning: Tuning,
}

/// Savings that only tailloop's own shells have a use for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    /// Spares the map of a file that does not change, which a bundler does not want.
    pub maps_only_changes: bool,
    /// Of the functions that `transform` reports.
    pub detail: Detail,
    /// Spares freeing the syntax tree, in a process that is about to end.
    pub leaks_tree: bool,
}

impl Tuning {
    pub fn of(self, options: Options) -> Options {
        Options { tuning: self, ..options }
    }
}

impl Options {
    /// Names the file in errors. Its extension picks JavaScript (with JSX) or TypeScript.
    pub fn filename(self, filename: impl Into<String>) -> Self {
        Self { filename: Some(filename.into()), ..self }
    }

    /// Which functions may change. By default, all that can.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Whether the output has a source map. By default it has none.
    pub fn source_map(self, source_map: bool) -> Self {
        Self { source_map, ..self }
    }

    pub(crate) fn name(&self) -> &str {
        self.filename.as_deref().unwrap_or("<input>")
    }

    pub(crate) fn error(&self, diagnostics: Vec<Diagnostic>) -> Error {
        Error { filename: self.name().into(), diagnostics }
    }
}
