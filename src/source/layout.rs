//! What the printer must know about the text of the functions that change.

use std::ops::Range;

use rustc_hash::FxHashSet;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::splice::indentation;
use crate::{
    analysis::{Analysis, Settings},
    syntax::{Targets, Text, comments::Literals},
};

pub struct Layout<'a> {
    pub text: Text<'a>,
    pub newline: &'static str,
    /// The file's first indentation.
    pub unit: &'a str,
    comments: Vec<Range<usize>>,
    /// Literals and comments, whose lines are never indented.
    verbatim: Vec<Range<usize>>,
    governed: Vec<Governed>,
}

/// A line under a comment such as `// @ts-ignore`. Code that comes from it stays on one line.
#[derive(Clone)]
pub struct Governed {
    pub line: Range<usize>,
    /// tsc fails unless the line has an error.
    pub expects_error: bool,
}

impl<'a> Layout<'a> {
    pub fn of(program: &Program, analysis: &Analysis, settings: Settings<'a>) -> Self {
        let (text, typed) = (settings.text, analysis.survey.typed);
        let looped = analysis.verdicts.iter().filter(|verdict| verdict.plan.is_some());
        let functions: FxHashSet<_> = looped.map(|verdict| verdict.span).collect();
        let targets = Targets::new(functions.iter().map(|span| span.lo), true);
        let mut scan =
            Scan { text, functions, targets, comments: Vec::new(), verbatim: Vec::new() };
        program.visit_with(&mut scan);

        let Scan { mut comments, mut verbatim, .. } = scan;
        verbatim.extend(comments.iter().cloned());
        verbatim.sort_unstable_by_key(|range| range.start);
        comments.sort_unstable_by_key(|range| range.start);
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
            governed: governed_lines(text.source, typed),
        }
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

    pub fn governed(&self, offset: usize) -> Option<&Governed> {
        let next = self.governed.partition_point(|governed| governed.line.end < offset);
        self.governed.get(next).filter(|governed| governed.line.start <= offset)
    }
}

/// Reads the outermost looped functions.
struct Scan<'a> {
    text: Text<'a>,
    functions: FxHashSet<Span>,
    targets: Targets,
    comments: Vec<Range<usize>>,
    verbatim: Vec<Range<usize>>,
}

impl Scan<'_> {
    fn function<N: Spanned + VisitWith<Self> + VisitWith<Literals>>(&mut self, function: &N) {
        if !self.functions.contains(&function.span()) {
            return function.visit_children_with(self);
        }
        let literals = Literals::of(function);
        self.comments.extend(literals.comments(self.text, self.text.range(function.span())));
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
