//! The markers of a file, until a function claims them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use swc_common::{BytePos, Span};
use swc_ecma_ast::Program;

use super::tags::{MarkerKind, is_tag, words};
use crate::syntax::{
    Text,
    comments::{Literals, is_line_break},
};

#[derive(Clone, Copy, Debug)]
pub struct Marker {
    pub kind: MarkerKind,
    pub word: Span,
    pub comment: Span,
    /// The code that follows, past any other comments.
    pub next_token: BytePos,
}

impl Marker {
    /// `@tailRec`
    pub fn is_misspelt(&self, text: Text) -> bool {
        text.source[text.range(self.word)] != *self.kind.spelling()
    }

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
        words(source).next().is_some()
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
            for (word, kind) in words(&source[comment.clone()]) {
                let word = comment.start + word.start..comment.start + word.end;
                if !is_tag(source, comment.start, &word) {
                    continue;
                }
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
