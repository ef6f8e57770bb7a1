//! Finds the markers in the text of a comment, and passes over prose that mentions one.
//!
//! ```js
//! // @tailrec, since the list is long     a marker: it starts the line
//! /** Factorial. @tailrec */              a marker: it stands alone
//! /** @param {number} n @tailrec */       a marker: JSDoc would take it for a tag
//! /** Do not use @tailrec */              prose
//! /** Slow. @tailrec would help. */       prose
//! ```

use std::ops::Range;

use crate::syntax::comments::is_line_break;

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

/// After one of these, a marker is the object of a sentence.
const LEADS_ON: &str = "a add also an and any are as be by cannot despite drop for from has have in \
    is it its like mark marked need needs no nor not of on or remove requires see than the this to try \
    under use used uses using via was with without write";

/// So much of a line is read around a marker. A minified file may be one line.
const NEARBY: usize = 200;

/// Every word in `text` that spells a marker in any letter case.
pub fn words(text: &str) -> impl Iterator<Item = (Range<usize>, MarkerKind)> {
    let continues_word = |c: char| c.is_alphanumeric() || matches!(c, '@' | '_' | '-');
    memchr::memchr_iter(b'@', text.as_bytes()).filter_map(move |at| {
        MarkerKind::ALL.into_iter().find_map(|kind| {
            let word = at..at + kind.spelling().len();
            let spells_it = text.get(word.clone())?.eq_ignore_ascii_case(kind.spelling());
            (spells_it && !text[word.end..].starts_with(continues_word)).then_some((word, kind))
        })
    })
}

/// Whether the marker at `word` counts, in a comment that starts at `start`.
pub fn is_tag(source: &str, start: usize, word: &Range<usize>) -> bool {
    let comment = &source[start..word.start];
    let undecorated = comment.trim_end_matches(is_decoration);
    if undecorated.is_empty() || comment[undecorated.len()..].contains(is_line_break) {
        return true;
    }
    let after = source[word.end..].trim_start_matches([' ', '\t']);
    let stands_alone = comment.ends_with(char::is_whitespace)
        && (after.starts_with(|c| c == '@' || is_line_break(c))
            || after.is_empty()
            || (after.starts_with('*') && after.trim_start_matches('*').starts_with('/')));

    let nearby =
        &undecorated[undecorated.ceil_char_boundary(undecorated.len().saturating_sub(NEARBY))..];
    let line = nearby.rsplit(is_line_break).next().unwrap_or(nearby);
    let mut earlier = line.split_whitespace().rev();
    let (last, before_last) = (earlier.next().unwrap_or(""), earlier.next().unwrap_or(""));
    let is_parameter = before_last == "@param" || before_last.ends_with('}');
    let leads_on = last == "@see"
        || last.ends_with([':', ','])
        || LEADS_ON.split(' ').any(|word| word.eq_ignore_ascii_case(last));
    let has_tags =
        comment.starts_with("/**") || line.trim_start_matches(is_decoration).starts_with('@');
    stands_alone && (last.ends_with(['.', '!', '?']) || (has_tags && (is_parameter || !leads_on)))
}

/// Finds a `@tailrec` or a `@stacksafe` in text that has no tree, where a string can pass for a comment.
pub fn seems_marked(source: &str) -> Option<Range<usize>> {
    words(source).find_map(|(word, kind)| {
        let from = source.ceil_char_boundary(word.start.saturating_sub(NEARBY));
        let opener = ["//", "/*"].map(|opener| source[from..word.start].rfind(opener));
        let start = from + opener.into_iter().max().flatten().unwrap_or(0);
        (kind.is_promise() && is_tag(source, start, &word)).then_some(word)
    })
}

/// What may stand in a comment without being its text.
pub fn is_decoration(character: char) -> bool {
    character.is_whitespace() || matches!(character, '/' | '*' | '!')
}
