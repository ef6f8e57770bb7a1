//! `@tailrec` and `@notailrec`: the first word of a line in a comment of any style.

use std::{collections::BTreeMap, ops::Range};

use swc_common::{BytePos, Span};
use swc_ecma_ast::Program;

use crate::syntax::{
    Text,
    comments::{Literals, is_line_break},
};

#[derive(Clone, Copy, Debug)]
pub struct Marker {
    /// `@tailrec`, as opposed to `@notailrec`.
    pub wants_loop: bool,
    pub word: Span,
    pub comment: Span,
    /// The code that follows, past any other comments.
    pub next_token: BytePos,
}

/// The markers that no function has claimed yet.
#[derive(Default)]
pub struct Markers(BTreeMap<(BytePos, BytePos), Marker>);

impl Markers {
    pub fn find(program: &Program, text: Text) -> Option<Self> {
        let source = text.source;
        memchr::memmem::find(source.as_bytes(), b"tailrec")?;
        let is_shebang = source.trim_start_matches('\u{feff}').starts_with("#!");
        let start = if is_shebang { source.find(is_line_break).unwrap_or(0) } else { 0 };

        let mut markers = BTreeMap::new();
        let (mut later_comment, mut next_token) = (usize::MAX, 0);
        for comment in Literals::of(program).comments(text, start..source.len()).into_iter().rev() {
            let after = source.len() - source[comment.end..].trim_start().len();
            if after != later_comment {
                next_token = after;
            }
            later_comment = comment.start;
            for (word, wants_loop) in words(source, comment.clone()) {
                let (word, comment) = (text.span(word), text.span(comment.clone()));
                let next_token = text.position(next_token);
                let marker = Marker { wants_loop, word, comment, next_token };
                markers.insert((next_token, word.lo), marker);
            }
        }
        Some(Self(markers))
    }

    /// Takes the markers that stand before a token in `from..=to`.
    pub fn claim(&mut self, from: BytePos, to: BytePos) -> Vec<Marker> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let range = (from.min(to), BytePos(0))..=(to, to);
        self.0.extract_if(range, |_, _| true).map(|(_, marker)| marker).collect()
    }

    pub fn unclaimed(self) -> impl Iterator<Item = Marker> {
        self.0.into_values()
    }
}

/// What may stand in a comment without being its text.
pub fn is_decoration(character: char) -> bool {
    character.is_whitespace() || matches!(character, '/' | '*' | '!')
}

fn words(source: &str, comment: Range<usize>) -> impl Iterator<Item = (Range<usize>, bool)> {
    let mut line_end = comment.start;
    source[comment].split_inclusive(is_line_break).filter_map(move |line| {
        line_end += line.len();
        let rest = line.trim_start_matches(is_decoration);
        let is_end = |c: char| !c.is_alphanumeric() && !matches!(c, '@' | '_' | '-');
        let word = rest.split(is_end).next()?;
        let start = line_end - rest.len();
        let is_marker = matches!(word, "@tailrec" | "@notailrec");
        is_marker.then(|| (start..start + word.len(), word == "@tailrec"))
    })
}
