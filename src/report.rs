//! What tailloop tells its callers: facts about functions, and errors.

use std::{fmt, iter::repeat_n, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use crate::syntax::comments::is_line_break;

/// A frame reads whole lines and a minified file is one line, so only this many errors get one.
pub const MOST_FRAMES: usize = 10;

/// What [`transform`](crate::transform) gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    pub code: String,
    /// Present if asked for.
    pub map: Option<SourceMap>,
    pub changed: bool,
    pub functions: Vec<Function>,
    /// How many functions have changed. A build asks for this, and leaves `functions` empty.
    #[doc(hidden)]
    pub looped: usize,
}

/// The one-source, nameless core of a version 3 source map. Callers add `sources` and the rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SourceMap {
    pub mappings: String,
}

/// What [`explain`](crate::explain) gives.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    pub functions: Vec<Function>,
    pub cycles: Vec<Cycle>,
    /// The broken markers, which [`transform`](crate::transform) would fail with.
    pub errors: Vec<Diagnostic>,
}

/// A place in the source text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// Counts from 1.
    pub line: u32,
    /// Counts from 1, in UTF-16 code units.
    pub column: u32,
    /// Byte offsets.
    #[serde(skip)]
    pub bytes: Range<usize>,
}

/// A function that calls itself, or may.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Function {
    pub name: String,
    #[serde(flatten)]
    pub location: Location,
    /// It carries `@tailrec` or `@stacksafe`.
    pub marked: bool,
    /// Which of the two. If it has both, `@tailrec` counts.
    pub marker: Option<&'static str>,
    /// At least one of its calls became a jump, or waits on the heap.
    pub looped: bool,
    pub form: Option<Form>,
    /// It is not looped, and `@tailrec` would loop it without an error.
    pub marker_would_loop: bool,
    /// None of its recursion still takes stack.
    pub bounded: bool,
    /// A marker that would be accepted, and would take every self call off the stack.
    pub suggested_marker: Option<&'static str>,
    /// Each of its calls may well go to another function of that name.
    pub may_only_delegate: bool,
    pub calls: Vec<Call>,
}

/// Functions that call one another, which tailloop leaves as they are.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cycle {
    /// At least two, in source order.
    pub members: Vec<Member>,
}

/// A function on a [`Cycle`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Member {
    pub name: String,
    #[serde(flatten)]
    pub location: Location,
}

/// The shape of a looped function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// The body sits directly in the loop.
    Inline,
    /// The loop calls an inner function that holds the body.
    Stepped,
    /// Deep calls wait on the heap.
    Stacksafe,
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// A self call, and what became of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Call {
    #[serde(flatten)]
    pub location: Location,
    pub looped: bool,
    /// Why it is still a call.
    pub reason: Option<Diagnostic>,
}

/// A reason or an error, with its place in the source.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Stable; docs/diagnostics.md has an entry for each.
    pub code: &'static str,
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
    /// What stands in the way.
    pub cause: Option<Label>,
    pub help: Option<String>,
}

/// A remark on a second place in the source.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Label {
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
}

/// For the errors that a shell finds by itself.
pub fn diagnostic(
    code: &'static str,
    message: String,
    location: Location,
    help: Option<&str>,
) -> Diagnostic {
    Diagnostic { code, message, location, cause: None, help: help.map(String::from) }
}

impl Diagnostic {
    /// Draws the diagnostic as an error with a code frame, in ANSI colours if asked.
    pub fn render(&self, source: &str, filename: &str, colour: bool) -> String {
        let cause = self.cause.as_ref().map_or(&self.location, |cause| &cause.location);
        let line_start = |offset| source[..offset].trim_end_matches(|c| !is_line_break(c)).len();
        let start = line_start(cause.bytes.start.min(self.location.bytes.start));
        let end = cause.bytes.end.max(self.location.bytes.end);
        let end = source[end..].find(is_line_break).map_or(source.len(), |length| end + length);
        let end = source.ceil_char_boundary(end + 1);
        let within = |place: &Location| place.bytes.start - start..place.bytes.end - start;

        let labels = self.cause.iter().map(|cause| {
            AnnotationKind::Context.span(within(&cause.location)).label(&cause.message)
        });
        let snippet = Snippet::source(with_line_feeds(&source[start..end]))
            .path(filename)
            .line_start(cause.line.min(self.location.line) as usize)
            .annotation(AnnotationKind::Primary.span(within(&self.location)))
            .annotations(labels);
        let title = Level::ERROR.primary_title(&self.message).id(self.code);
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        let group = Group::with_title(title).element(snippet).elements(help);
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };

        // The library counts the column in characters, where editors count UTF-16 code units.
        let Location { line, column, ref bytes } = self.location;
        let characters = source[line_start(bytes.start)..bytes.start].chars().count() + 1;
        let header = |column: usize| format!("{filename}:{line}:{column}");
        let frame =
            renderer.render(&[group]).replacen(&header(characters), &header(column as usize), 1);
        // The library replaces ASCII's control characters, but a terminal obeys these too.
        frame.replace(|c| matches!(c, '\u{80}'..='\u{9f}'), "\u{fffd}")
    }
}

/// Renders the first few of a file's errors.
pub fn frames(errors: &[Diagnostic], source: &str, filename: &str, colour: bool) -> Vec<String> {
    errors.iter().take(MOST_FRAMES).map(|error| error.render(source, filename, colour)).collect()
}

/// The frame's lines end only at `\n`. Every offset stays as it is.
fn with_line_feeds(text: &str) -> String {
    let mut lines = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        if is_line_break(character) && !text[at..].starts_with("\r\n") {
            lines.extend(repeat_n(' ', character.len_utf8() - 1).chain(['\n']));
        } else {
            lines.push(character);
        }
    }
    lines
}

/// A file that cannot be transformed: bad syntax, a limit, or a broken marker.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Error {
    pub filename: String,
    /// Never empty, and in source order.
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines = self.diagnostics.iter().map(|Diagnostic { message, location, .. }| {
            format!("{}:{}:{}: {message}", self.filename, location.line, location.column)
        });
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}
