//! What the printer must know about the text of the functions that change.

use std::ops::Range;

use rustc_hash::FxHashSet;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::{
    analysis::{Analysis, Marker, is_decoration},
    syntax::{
        Targets, Text,
        comments::{Literals, is_line_break, skip_comments},
    },
};

/// Deeper code is indented no further, or the output could grow with the square of the input.
pub const WIDEST_INDENT: usize = 160;

pub const IGNORE_NEXT_LINE: &str = " /* @ts-ignore */";

pub struct Layout<'a> {
    pub text: Text<'a>,
    pub newline: &'static str,
    /// The file's first indentation.
    pub unit: &'a str,
    comments: Vec<Range<usize>>,
    /// Literals and comments, whose lines are never indented.
    verbatim: Vec<Range<usize>>,
    jsx_text: Vec<Range<usize>>,
    governed: Vec<Governed>,
    /// The outermost looped functions, in order.
    functions: Vec<Span>,
    /// In order.
    pub cuts: Vec<Cut>,
}

/// Text that no copy of the source shows: a marker that was honoured.
pub struct Cut {
    pub range: Range<usize>,
    /// It is a whole comment, so the space after it goes too.
    pub is_comment: bool,
}

/// A line under a comment such as `// @ts-ignore`. Code that comes from it stays on one line.
#[derive(Clone)]
pub struct Governed {
    pub line: Range<usize>,
    /// tsc fails unless the line has an error.
    pub expects_error: bool,
}

impl<'a> Layout<'a> {
    pub fn of(program: &Program, analysis: &Analysis, text: Text<'a>) -> Self {
        let looped = analysis.verdicts.iter().filter(|verdict| verdict.plan.is_some());
        let functions: FxHashSet<_> = looped.map(|verdict| verdict.span).collect();
        let targets = Targets::new(functions.iter().map(|span| span.lo), true);
        let (outermost, comments, verbatim, jsx_text) = Default::default();
        let mut scan = Scan { text, functions, targets, outermost, comments, verbatim, jsx_text };
        program.visit_with(&mut scan);

        let Scan { mut outermost, mut comments, mut verbatim, mut jsx_text, .. } = scan;
        jsx_text.sort_unstable_by_key(|range| range.start);
        outermost.sort_unstable_by_key(|span| span.lo);
        let markers = analysis.verdicts.iter().flat_map(|verdict| &verdict.markers);
        let mut cuts: Vec<_> = markers.map(|marker| Cut::of_marker(marker, text)).collect();
        verbatim.extend(comments.iter().cloned());
        verbatim.sort_unstable_by_key(|range| range.start);
        comments.sort_unstable_by_key(|range| range.start);
        cuts.sort_unstable_by_key(|cut| cut.range.start);

        let first_line = text.source.split_once('\n').map_or("", |(line, _)| line);
        let newline = if first_line.ends_with('\r') { "\r\n" } else { "\n" };
        let code = text.source.lines().filter(|line| !line.trim_start().starts_with('*'));
        let unit = code.map(indentation).find(|unit| matches!(*unit, "\t" | "  " | "    "));
        let unit = unit.unwrap_or("  ");
        Self {
            text,
            newline,
            unit,
            comments,
            verbatim,
            jsx_text,
            governed: governed_lines(text.source, analysis.survey.typed),
            functions: outermost,
            cuts,
        }
    }

    /// Whether the code at `span` holds a looped function, or lies in one.
    pub fn may_change(&self, span: Span) -> bool {
        let next = self.functions.partition_point(|function| function.hi <= span.lo);
        self.functions.get(next).is_some_and(|function| function.lo < span.hi)
    }

    /// The code at `span`, with a `/*#__PURE__*/` that stands right before it.
    pub fn with_annotation(&self, span: Span) -> Range<usize> {
        let Range { start, end } = self.text.range(span);
        let is_attached = |comment: &&Range<usize>| {
            self.is_annotation(comment)
                && !self.text.source[(*comment).clone()].contains(is_line_break)
                && self.text.source[comment.end..start].trim_start_matches([' ', '\t']).is_empty()
        };
        self.comments(&(0..start)).last().filter(is_attached).map_or(start, |comment| comment.start)
            ..end
    }

    /// Whether a comment tells minifiers that the call after it has no effect.
    pub fn is_annotation(&self, comment: &Range<usize>) -> bool {
        let text = &self.text.source[comment.clone()];
        text.contains("#__PURE__") || text.contains("@__PURE__")
    }

    /// The statements at `span`, the comments before them, and those after if they end their block.
    pub fn with_comments(&self, span: Span) -> Range<usize> {
        let source = self.text.source;
        let Range { mut start, mut end } = self.text.range(span);
        for comment in self.comments(&(0..start)).iter().rev() {
            if !source[comment.end..start].trim_end().is_empty() {
                break;
            }
            start = comment.start;
        }
        let rest = skip_comments(&source[end..]);
        if rest.starts_with('}') {
            end = source[..source.len() - rest.len()].trim_end().len();
        }
        start..end
    }

    /// The comments that lie in `range`.
    pub fn comments(&self, range: &Range<usize>) -> &[Range<usize>] {
        let first = self.comments.partition_point(|comment| comment.start < range.start);
        let count = self.comments[first..].partition_point(|comment| comment.end <= range.end);
        &self.comments[first..][..count]
    }

    pub fn is_verbatim(&self, offset: usize) -> bool {
        let next = self.verbatim.partition_point(|range| range.end <= offset);
        self.verbatim.get(next).is_some_and(|range| range.start <= offset)
    }

    /// A comment for the end of the line at `offset`, which has tsc ignore the next. Text has none.
    pub fn ignoring_comment(&self, offset: usize) -> &'static str {
        let next = self.jsx_text.partition_point(|range| range.end <= offset);
        match self.jsx_text.get(next).filter(|range| range.start <= offset) {
            None => IGNORE_NEXT_LINE,
            Some(text) if self.text.source[text.start..offset].trim_matches('\r').is_empty() => {
                "{/* @ts-ignore */}"
            }
            Some(_) => "",
        }
    }

    pub fn governed(&self, offset: usize) -> Option<&Governed> {
        let next = self.governed.partition_point(|governed| governed.line.end < offset);
        self.governed.get(next).filter(|governed| governed.line.start <= offset)
    }
}

impl Cut {
    fn of_marker(Marker { word, comment, .. }: &Marker, text: Text) -> Self {
        let (word, comment, source) = (text.range(*word), text.range(*comment), text.source);
        let (before, after) = (&source[comment.start..word.start], &source[word.end..comment.end]);
        let line = source[..comment.start].trim_end_matches([' ', '\t']);
        // A line break in a comment can end the statement before it.
        let is_spent = before.chars().chain(after.chars()).all(is_decoration)
            && (line.chars().next_back().is_none_or(is_line_break)
                || !source[comment.clone()].contains(is_line_break));
        if is_spent {
            return Self { range: comment, is_comment: true };
        }
        // In a longer comment, a line that holds only the marker goes with it.
        let own_line = before.rsplit_once('\n').zip(after.split_once('\n'));
        let range = match own_line.filter(|(_, (end, _))| end.trim().is_empty()) {
            Some(((_, start), (end, _))) => word.start - start.len()..word.end + end.len() + 1,
            None => word,
        };
        Self { range, is_comment: false }
    }
}

pub fn indentation(line: &str) -> &str {
    let blanks = line.bytes().take(WIDEST_INDENT).take_while(|byte| matches!(byte, b' ' | b'\t'));
    &line[..blanks.count()]
}

/// Reads the outermost looped functions.
struct Scan<'a> {
    text: Text<'a>,
    functions: FxHashSet<Span>,
    targets: Targets,
    outermost: Vec<Span>,
    comments: Vec<Range<usize>>,
    verbatim: Vec<Range<usize>>,
    jsx_text: Vec<Range<usize>>,
}

impl Scan<'_> {
    fn function<N: Spanned + VisitWith<Self> + VisitWith<Literals>>(&mut self, function: &N) {
        if !self.functions.contains(&function.span()) {
            return function.visit_children_with(self);
        }
        self.outermost.push(function.span());
        let literals = Literals::of(function);
        self.comments.extend(literals.comments(self.text, self.text.range(function.span())));
        self.jsx_text.extend(literals.jsx_text.iter().map(|&span| self.text.range(span)));
        self.verbatim.extend(literals.exact.iter().map(|&span| self.text.range(span)));
    }
}

impl Visit for Scan<'_> {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        if self.targets.lie_in(stmt.span()) {
            stmt.visit_children_with(self);
        }
    }

    fn visit_function(&mut self, function: &Function) {
        self.function(function);
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        self.function(arrow);
    }
}

fn governed_lines(source: &str, typed: bool) -> Vec<Governed> {
    let mut governed: Vec<Governed> = Vec::new();
    for at in memchr::memmem::find_iter(source.as_bytes(), b"@ts-") {
        let expects_error = source[at..].starts_with("@ts-expect-error");
        let is_known = governed.last().is_some_and(|last| at < last.line.start);
        if is_known || !(expects_error || source[at..].starts_with("@ts-ignore")) {
            continue;
        }
        // tsc looks past blank lines and line comments.
        let mut end = at;
        let mut lines = source[at..].split_inclusive('\n').map(|line| {
            end += line.len();
            (end - line.len()..end - 1, line.trim())
        });
        lines.next();
        let Some((line, _)) = lines.find(|(_, code)| !code.is_empty() && !code.starts_with("//"))
        else {
            break;
        };
        governed.push(Governed { line, expects_error: expects_error && typed });
    }
    governed
}
