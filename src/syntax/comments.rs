//! Finds comments in source text, given the tree that says where the literals are.
//!
//! This spares the parser from collecting every comment of every file, and works in hosts that
//! withhold comments from a plugin.

use std::ops::Range;

use swc_common::Span;
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::Text;

/// Collects the stretches of text in which `//` starts no comment.
#[derive(Default)]
pub struct Literals {
    /// Strings, templates and regular expressions.
    pub exact: Vec<Span>,
    pub jsx_text: Vec<Span>,
}

impl Visit for Literals {
    fn visit_str(&mut self, string: &Str) {
        self.exact.push(string.span);
    }

    fn visit_tpl_element(&mut self, element: &TplElement) {
        self.exact.push(element.span);
    }

    fn visit_regex(&mut self, regex: &Regex) {
        self.exact.push(regex.span);
    }

    fn visit_jsx_text(&mut self, text: &JSXText) {
        self.jsx_text.push(text.span);
    }
}

impl Literals {
    pub fn of(node: &impl VisitWith<Self>) -> Self {
        let mut literals = Self::default();
        node.visit_with(&mut literals);
        literals
    }

    /// The comments in `within`, in order.
    pub fn comments(&self, text: Text, within: Range<usize>) -> Vec<Range<usize>> {
        let spans = self.exact.iter().chain(&self.jsx_text);
        let mut literals: Vec<_> = spans.map(|&span| text.range(span)).collect();
        literals.sort_unstable_by_key(|literal| literal.start);
        literals.push(within.end..within.end);

        let mut comments = Vec::new();
        let mut at = within.start;
        for literal in literals {
            let code = text.source.get(..literal.start).unwrap_or_default();
            while let Some((token, is_comment)) = next_comment_or_string(code, at) {
                at = token.end;
                comments.extend(is_comment.then_some(token));
            }
            at = at.max(literal.end);
        }
        comments
    }
}

/// Strings turn up here when a host has stripped the types that held them from the tree.
fn next_comment_or_string(code: &str, from: usize) -> Option<(Range<usize>, bool)> {
    let is_special = |byte: &u8| matches!(byte, b'/' | b'"' | b'\'' | b'<' | b'-');
    let start = from + code.as_bytes().get(from..)?.iter().position(is_special)?;
    let rest = &code[start..];
    let to_line_end = || (rest.find(is_line_break).unwrap_or(rest.len()), true);
    let starts_line = || code[..start].trim_end_matches([' ', '\t']).ends_with(is_line_break);
    let (length, is_comment) = match rest.as_bytes() {
        [b'/', b'/', ..] | [b'<', b'!', b'-', b'-', ..] => to_line_end(),
        [b'-', b'-', b'>', ..] if starts_line() => to_line_end(),
        [b'/', b'*', ..] => (rest[2..].find("*/").map_or(rest.len(), |end| end + 4), true),
        [b'/' | b'<' | b'-', ..] => (1, false),
        bytes => (rest[1..].find([bytes[0] as char, '\n']).map_or(1, |end| end + 2), false),
    };
    Some((start..start + length, is_comment))
}

/// `code` from its first token on. It must start where an expression could start or end.
pub fn skip_comments(mut code: &str) -> &str {
    loop {
        code = code.trim_start();
        let comment = match code.as_bytes() {
            [b'/', b'*', ..] => code[2..].split_once("*/"),
            [b'/', b'/', ..] | [b'<', b'!', b'-', b'-', ..] | [b'-', b'-', b'>', ..] => {
                code.split_once(is_line_break)
            }
            _ => return code,
        };
        code = comment.map_or("", |(_, after)| after);
    }
}

pub fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}
