//! The `sourceMappingURL` comment that ends a file.

use std::ops::Range;

use crate::{source::line_break, syntax::comments::is_line_break};

const KEY: &str = "sourceMappingURL=";

pub struct MapLink {
    comment: Range<usize>,
    url: Range<usize>,
}

impl MapLink {
    /// Needs no parse: the words are in a comment if nothing after them could close a string, a
    /// template, a regular expression, JSX or another comment.
    pub fn find(text: &str) -> Option<Self> {
        // Most files have none, and only the forward search is vectorised.
        let key = memchr::memmem::find_iter(text.as_bytes(), KEY.as_bytes()).last()?;
        let opening = text[..key].trim_end_matches([' ', '\t']).strip_suffix(['#', '@'])?;
        let start = key + KEY.len();
        let (before, url, end) = if let Some(before) = opening.strip_suffix("/*") {
            let (url, _) = text[start..].split_once("*/")?;
            (before, url, start + url.len() + "*/".len())
        } else {
            let url = text[start..].split(is_line_break).next()?;
            (opening.strip_suffix("//")?, url, start + url.len())
        };

        let has_own_line =
            before.trim_end_matches([' ', '\t']).ends_with(is_line_break) || before.is_empty();
        let closers: &[char] = if has_own_line { &['`', '<'] } else { &['`', '<', '"', '\'', ']'] };
        let after = &text[end..];
        let could_close = |part: &str| part.contains(closers) || part.contains("*/");
        let is_last = after
            .split(is_line_break)
            .map(str::trim)
            .all(|line| line.is_empty() || line.starts_with("//"));
        let continues_string = before.trim_end().ends_with('\\');
        (is_last && !could_close(url) && !could_close(after) && !continues_string)
            .then(|| Self { comment: before.len()..end, url: start..start + url.trim_end().len() })
    }

    pub fn url<'a>(&self, text: &'a str) -> &'a str {
        &text[self.url.clone()]
    }

    /// Takes the comment out of `code`, with its line if it has one to itself.
    pub fn remove(code: &mut String) {
        let Some(Self { comment, .. }) = Self::find(code) else { return };
        let line_end = line_break(&code.as_bytes()[comment.end..]);
        let line_end = line_end.filter(|_| code[..comment.start].ends_with(is_line_break));
        code.replace_range(comment.start..comment.end + line_end.unwrap_or(0), "");
    }
}
