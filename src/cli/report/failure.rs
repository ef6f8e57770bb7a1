//! Why one file failed, for people and for tools.

use std::{any::Any, io, path::Path};

use serde::Serialize;
use tailloop::{Diagnostic, internal::frames};

use super::{
    terminal,
    wording::{printable, shown},
};

#[derive(Clone)]
pub struct Failure {
    /// In colour, which the terminal module strips where it is not wanted.
    pub rendered: String,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Problem {
    InText(Box<Diagnostic>),
    OfFile { code: &'static str, message: String },
}

impl Failure {
    pub fn in_text(name: &str, text: &str, diagnostics: Vec<Diagnostic>) -> Self {
        let name = printable(name);
        let frames = frames(&diagnostics, text, &name, true);
        let others = diagnostics[frames.len()..].iter().map(
            |Diagnostic { location, message, code, .. }| {
                terminal::error(&format!(
                    "{name}:{}:{}: {message} [{code}]",
                    location.line, location.column
                ))
            },
        );
        Self {
            rendered: frames.into_iter().map(|frame| frame + "\n\n").chain(others).collect(),
            problems: diagnostics.into_iter().map(Box::new).map(Problem::InText).collect(),
        }
    }

    pub fn of_file(code: &'static str, message: String) -> Self {
        let rendered = terminal::error(&message);
        Self { rendered, problems: vec![Problem::OfFile { code, message }] }
    }

    pub fn io(verb: &str, path: impl AsRef<Path>, error: &io::Error) -> Self {
        Self::of_file("io", format!("cannot {verb} {}: {error}", shown(path.as_ref())))
    }

    pub fn panic(name: &str, payload: &(dyn Any + Send)) -> Self {
        let cause = payload.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(payload.downcast_ref().copied()).unwrap_or("a panic");
        Self::of_file("internal", format!("{name}: internal error: {cause}"))
    }
}
