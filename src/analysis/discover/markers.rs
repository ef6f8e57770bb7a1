//! `@tailrec`, `@stacksafe` and `@notailrec`: the first word of a line in a comment of any style.

use std::{collections::BTreeMap, ops::Range};

use rustc_hash::FxHashMap;
use swc_common::{BytePos, Span};
use swc_ecma_ast::Program;

use crate::syntax::{
    Text,
    comments::{Literals, is_line_break},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkerKind {
    Tailrec,
    Stacksafe,
    Notailrec,
}

impl MarkerKind {
    const ALL: [Self; 3] = [Self::Tailrec, Self::Stacksafe, Self::Notailrec];

    pub fn spelling(self) -> &'static str {
        match self {
            Self::Tailrec => "@tailrec",
            Self::Stacksafe => "@stacksafe",
            Self::Notailrec => "@notailrec",
        }
    }

    /// Whether the build fails unless the marker is honoured.
    pub fn is_promise(self) -> bool {
        match self {
            Self::Tailrec | Self::Stacksafe => true,
            Self::Notailrec => false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Marker {
    pub kind: MarkerKind,
    pub word: Span,
    pub comment: Span,
    /// The code that follows, past any other comments.
    pub next_token: BytePos,
}

impl Marker {
    /// Of two promises, `@tailrec` is the one that counts.
    pub fn strictest(promises: &[Self]) -> Option<&Self> {
        promises.iter().min_by_key(|marker| marker.kind == MarkerKind::Stacksafe)
    }
}

/// The markers that no function has claimed yet.
#[derive(Default)]
pub struct Markers {
    /// By the token that follows them.
    loose: BTreeMap<(BytePos, BytePos), Marker>,
    /// By the span of their function.
    tied: FxHashMap<Span, Vec<Marker>>,
}

impl Markers {
    pub fn may_be_in(source: &str) -> bool {
        ["tailrec", "@stacksafe"]
            .iter()
            .any(|word| memchr::memmem::find(source.as_bytes(), word.as_bytes()).is_some())
    }

    pub fn find(program: &Program, text: Text) -> Option<Self> {
        let source = text.source;
        if !Self::may_be_in(source) {
            return None;
        }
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
            for (word, kind) in words(source, comment.clone()) {
                let (word, comment) = (text.span(word), text.span(comment.clone()));
                let next_token = text.position(next_token);
                let marker = Marker { kind, word, comment, next_token };
                markers.insert((next_token, word.lo), marker);
            }
        }
        Some(Self { loose: markers, ..Self::default() })
    }

    /// Takes the markers that stand before a token in `from..=to`.
    pub fn claim(&mut self, from: BytePos, to: BytePos) -> Vec<Marker> {
        if self.loose.is_empty() {
            return Vec::new();
        }
        let range = (from.min(to), BytePos(0))..=(to, to);
        self.loose.extract_if(range, |_, _| true).map(|(_, marker)| marker).collect()
    }

    /// Ties the claimed markers to their functions, to be found again in a tree that has changed.
    pub fn tie(self, claimed: impl Iterator<Item = (Span, Vec<Marker>)>) -> Self {
        // No function has the span of a word, so these stay unclaimed.
        let strays = self.unclaimed().map(|marker| (marker.word, vec![marker]));
        Self { tied: claimed.chain(strays).collect(), ..Self::default() }
    }

    pub fn claim_tied(&mut self, function: Span) -> Vec<Marker> {
        self.tied.remove(&function).unwrap_or_default()
    }

    /// In source order.
    pub fn unclaimed(self) -> impl Iterator<Item = Marker> {
        let mut all = self.loose;
        all.extend(self.tied.into_values().flatten().map(|it| ((it.next_token, it.word.lo), it)));
        all.into_values()
    }
}

/// Finds a `@tailrec` or a `@stacksafe` in text that has no tree, where a string can pass for a comment.
pub fn seems_marked(source: &str) -> Option<Range<usize>> {
    source.match_indices('@').find_map(|(at, _)| {
        let (word, kind) = word_at(source, at)?;
        let start = source[..at].trim_end_matches(is_decoration).len();
        let before = &source[start..at];
        let is_first = start == 0
            || before.contains(is_line_break)
            || before.contains("//")
            || before.contains("/*");
        (kind.is_promise() && is_first).then_some(word)
    })
}

/// What may stand in a comment without being its text.
pub fn is_decoration(character: char) -> bool {
    character.is_whitespace() || matches!(character, '/' | '*' | '!')
}

fn words(source: &str, comment: Range<usize>) -> impl Iterator<Item = (Range<usize>, MarkerKind)> {
    let mut line_end = comment.start;
    source[comment].split_inclusive(is_line_break).filter_map(move |line| {
        line_end += line.len();
        let rest = line.trim_start_matches(is_decoration);
        word_at(&source[..line_end], line_end - rest.len())
    })
}

/// The marker that starts at `start`.
fn word_at(source: &str, start: usize) -> Option<(Range<usize>, MarkerKind)> {
    let continues_word = |c: char| c.is_alphanumeric() || matches!(c, '@' | '_' | '-');
    MarkerKind::ALL.into_iter().find_map(|kind| {
        let word = kind.spelling();
        let after = source[start..].strip_prefix(word)?;
        (!after.starts_with(continues_word)).then(|| (start..start + word.len(), kind))
    })
}
