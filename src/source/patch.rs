//! Turns each edit of the tree into a patch for the text.

use std::{cmp::Reverse, ops::Range};

use swc_common::{BytePos, Span, Spanned, util::take::Take};
use swc_ecma_ast::*;

use super::{
    layout::Layout,
    skeleton::{Piece, Printable, Printer},
};
use crate::{
    analysis::{Analysis, Marker, is_decoration},
    rewrite::{Edit, Edits},
    syntax::comments::is_line_break,
};

/// New text for a range of the source.
pub struct Patch {
    pub range: Range<usize>,
    /// Its holes show the patches that were made before it.
    pub order: usize,
    pub kind: Kind,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Statements, with no braces around them.
    Statements,
    Block,
    /// `body` is the offset at which the old body starts.
    Function {
        body: usize,
    },
    Expression {
        may_end_statement: bool,
    },
    Before,
    After,
    /// A comment that held only a marker, which goes with the space after it.
    Comment,
    Removal,
}

pub struct Patches<'a> {
    layout: &'a Layout<'a>,
    all: Vec<Patch>,
    printer: Printer<'a>,
}

impl<'a> Patches<'a> {
    pub fn new(layout: &'a Layout<'a>, analysis: &Analysis) -> Self {
        let mut patches = Self { layout, all: Vec::new(), printer: Printer::new(layout.text) };
        analysis
            .verdicts
            .iter()
            .flat_map(|verdict| &verdict.markers)
            .for_each(|m| patches.remove(m));
        patches
    }

    /// The generated text, and the patches: in source order, insertions first, then the outermost.
    pub fn finish(&mut self) -> (&str, &[Patch]) {
        self.all.sort_unstable_by_key(|Patch { range, order, .. }| {
            let order = if range.is_empty() { usize::MAX - order } else { *order };
            (range.start, !range.is_empty(), Reverse(range.end), Reverse(order))
        });
        (str::from_utf8(self.printer.generated()).expect("swc writes UTF-8"), &self.all)
    }

    fn add(&mut self, span: Span, kind: Kind, pieces: Vec<Piece>) {
        self.all.push(Patch {
            range: self.layout.text.range(span),
            order: self.all.len(),
            kind,
            pieces,
        });
    }

    fn remove(&mut self, Marker { word, comment, .. }: &Marker) {
        let text = |lo, hi| &self.layout.text.source[self.layout.text.range(Span::new(lo, hi))];
        let (before, after) = (text(comment.lo, word.lo), text(word.hi, comment.hi));
        let line = text(self.layout.text.start, comment.lo).trim_end_matches([' ', '\t']);
        // A line break in a comment can end the statement before it.
        let is_spent = before.chars().chain(after.chars()).all(is_decoration)
            && (line.chars().next_back().is_none_or(is_line_break)
                || !text(comment.lo, comment.hi).contains(is_line_break));
        if is_spent {
            return self.add(*comment, Kind::Comment, Vec::new());
        }
        // In a longer comment, a line that holds only the marker goes with it.
        let own_line = before.rsplit_once('\n').zip(after.split_once('\n'));
        let span = match own_line.filter(|(_, (end, _))| end.trim().is_empty()) {
            Some(((_, start), (end, _))) => Span::new(
                word.lo - BytePos(start.len() as u32),
                word.hi + BytePos(end.len() as u32 + 1),
            ),
            None => *word,
        };
        self.add(span, Kind::Removal, Vec::new());
    }

    fn statement(&mut self, block: &mut BlockStmt, is_listed: bool) {
        let mut pieces = self.printer.print(block);
        if !is_listed {
            return self.add(block.span, Kind::Block, pieces);
        }
        // Each brace has a line of its own.
        pieces.truncate(pieces.len() - 2);
        pieces.drain(..2);
        for piece in &mut pieces {
            if let Piece::Line(depth) = piece {
                *depth -= 1;
            }
        }
        // After a line without a semicolon, only a word is sure to start a statement.
        let first = match &pieces[1] {
            Piece::Text(text) => self.printer.generated()[text.start],
            other => {
                other.hole().map_or(b'_', |hole| self.layout.text.source.as_bytes()[hole.start])
            }
        };
        if !first.is_ascii_alphabetic() && !matches!(first, b'_' | b'$') {
            pieces.insert(1, Piece::Fixed(";"));
        }
        self.add(block.span, Kind::Statements, pieces);
    }

    fn function(&mut self, span: Span, params: Vec<(Span, &mut Pat)>, body: &mut FunctionBody) {
        let text = self.layout.text;
        let mut header = Vec::new();
        let mut copied = span.lo;
        for (old, param) in params {
            header.push(Piece::Source(text.range(Span::new(copied, old.lo))));
            header.extend(self.printer.print(param).into_iter().skip(1));
            copied = old.hi;
        }
        let rest = text.range(Span::new(copied, body.span.lo));
        let arrow = text.source[rest.clone()].trim_end();
        if arrow.ends_with("=>") && self.layout.comments(&rest).is_empty() {
            header.extend([Piece::Source(rest.start..rest.start + arrow.len()), Piece::Fixed(" ")]);
        } else {
            header.push(Piece::Source(rest));
        }
        let mut pieces =
            self.printer.print(&mut BlockStmt { stmts: body.stmts.take(), ..Default::default() });
        pieces.splice(1..1, header);
        self.add(span, Kind::Function { body: text.offset(body.span.lo) }, pieces);
    }

    fn insert(&mut self, at: BytePos, kind: Kind, node: &mut impl Printable<'a>) {
        let pieces = self.printer.print(node);
        self.add(Span::new(at, at), kind, pieces);
    }
}

impl Edits for Patches<'_> {
    fn made(&mut self, edit: Edit) {
        match edit {
            Edit::Statement { block, is_listed } => self.statement(block, is_listed),
            Edit::Function { span, params, body } => self.function(span, params, body),
            Edit::Expression { expr, may_end_statement } => {
                let pieces = self.printer.print(expr);
                self.add(expr.span(), Kind::Expression { may_end_statement }, pieces);
            }
            Edit::Property(span, property) => {
                let pair = property.as_mut_key_value().map(|pair| self.printer.print(pair));
                self.add(
                    span,
                    Kind::Expression { may_end_statement: false },
                    pair.unwrap_or_default(),
                );
            }
            Edit::Before(at, stmt) => self.insert(at, Kind::Before, stmt),
            Edit::After(at, stmt) => self.insert(at, Kind::After, stmt),
            Edit::MemberBefore(at, member) => self.insert(at, Kind::Before, member),
        }
    }

    fn moved(&mut self, _: Vec<Stmt>, span: Span) -> Vec<Stmt> {
        vec![EmptyStmt { span }.into()]
    }
}
