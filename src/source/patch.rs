//! Prints generated nodes with swc's code generator, around holes for the user's code.
//!
//! The user's code is never printed, only copied, so it keeps its comments, types and layout.
//! `{ _x = a % b; … }` becomes the lines `{`, `_x = ▢;` and so on, where ▢ is a range of the source.

use std::{cmp::Reverse, ops::Range};

use swc_common::{BytePos, DUMMY_SP, SourceMap, Span, Spanned, sync::Lrc, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_codegen::{Config, Emitter, Node, text_writer::JsWriter};
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::layout::Layout;
use crate::{
    analysis::{Analysis, Marker, is_decoration},
    rewrite::{Edit, Edits},
    syntax::{comments::is_line_break, pattern::annotated_span},
};

/// New text for a range of the source.
pub struct Patch {
    pub range: Range<usize>,
    /// Its holes show the patches that were made before it.
    pub order: usize,
    pub kind: Kind,
    pub lines: Vec<Line>,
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
    /// `@tailrec`, with its comment if that says nothing else.
    Marker {
        is_whole_comment: bool,
    },
}

#[derive(Default)]
pub struct Line {
    pub depth: usize,
    pub pieces: Vec<Piece>,
}

#[derive(Clone)]
pub enum Piece {
    Text(String),
    Source(Range<usize>),
    /// Whole statements, and the comments around them.
    Moved(Range<usize>),
}

impl Line {
    pub fn holes(&self) -> impl Iterator<Item = &Range<usize>> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Source(range) | Piece::Moved(range) => Some(range),
            Piece::Text(_) => None,
        })
    }
}

pub struct Patches<'a> {
    layout: &'a Layout<'a>,
    all: Vec<Patch>,
    no_files: Lrc<SourceMap>,
}

impl<'a> Patches<'a> {
    pub fn new(layout: &'a Layout<'a>, analysis: &Analysis) -> Self {
        let mut patches = Self { layout, all: Vec::new(), no_files: Lrc::default() };
        analysis
            .verdicts
            .iter()
            .flat_map(|verdict| &verdict.markers)
            .for_each(|m| patches.remove(m));
        patches
    }

    /// In source order, with insertions first and otherwise outermost first.
    pub fn sorted(mut self) -> Vec<Patch> {
        self.all.sort_unstable_by_key(|Patch { range, order, .. }| {
            let order = if range.is_empty() { usize::MAX - order } else { *order };
            (range.start, !range.is_empty(), Reverse(range.end), Reverse(order))
        });
        self.all
    }

    fn add(&mut self, span: Span, kind: Kind, lines: Vec<Line>) {
        self.all.push(Patch {
            range: self.layout.text.range(span),
            order: self.all.len(),
            kind,
            lines,
        });
    }

    fn remove(&mut self, Marker { word, comment, .. }: &Marker) {
        let text = |lo, hi| &self.layout.text.source[self.layout.text.range(Span::new(lo, hi))];
        let (before, after) = (text(comment.lo, word.lo), text(word.hi, comment.hi));
        let is_whole_comment = before.chars().chain(after.chars()).all(is_decoration);
        // A line break in a comment can end the statement before it.
        let line = text(self.layout.text.start, comment.lo).trim_end_matches([' ', '\t']);
        let is_whole_comment = is_whole_comment
            && (line.chars().next_back().is_none_or(is_line_break)
                || !text(comment.lo, comment.hi).contains(is_line_break));
        let span = if is_whole_comment { comment } else { word };
        self.add(*span, Kind::Marker { is_whole_comment }, Vec::new());
    }

    /// Prints `node`, and leaves it hollow.
    fn print<N: Node + VisitMutWith<Holes<'a>>>(&self, node: &mut N) -> Vec<Line> {
        let mut holes = Holes { layout: self.layout, pieces: Vec::new() };
        node.visit_mut_children_with(&mut holes);
        lines(&emit(node, &self.no_files), &holes.pieces)
    }

    fn statement(&mut self, block: &mut BlockStmt, is_listed: bool) {
        let mut lines = self.print(block);
        let is_word =
            |text: &str| text.starts_with(|c: char| c.is_alphabetic() || matches!(c, '_' | '$'));
        // After a line without a semicolon, only a word or a brace is sure to start a statement.
        let starts_with_word = match lines.get(1).and_then(|line| line.pieces.first()) {
            Some(Piece::Text(text)) => is_word(text),
            Some(Piece::Source(range)) => is_word(&self.layout.text.source[range.clone()]),
            _ => false,
        };
        if !(is_listed && starts_with_word) {
            return self.add(block.span, Kind::Block, lines);
        }
        lines.pop();
        lines.remove(0);
        lines.iter_mut().for_each(|line| line.depth -= 1);
        self.add(block.span, Kind::Statements, lines);
    }

    fn function(&mut self, span: Span, params: Vec<(Span, &mut Pat)>, body: &mut FunctionBody) {
        let text = self.layout.text;
        let mut header = Vec::new();
        let mut copied = span.lo;
        for (old, param) in params {
            header.push(Piece::Source(text.range(Span::new(copied, old.lo))));
            header.extend(self.print(param).into_iter().flat_map(|line| line.pieces));
            copied = old.hi;
        }
        let rest = text.range(Span::new(copied, body.span.lo));
        let arrow = text.source[rest.clone()].trim_end();
        if arrow.ends_with("=>") && self.layout.comments(&rest).is_empty() {
            header.extend([
                Piece::Source(rest.start..rest.start + arrow.len()),
                Piece::Text(" ".into()),
            ]);
        } else {
            header.push(Piece::Source(rest));
        }
        let mut lines =
            self.print(&mut BlockStmt { stmts: body.stmts.take(), ..Default::default() });
        lines[0].pieces.splice(..0, header);
        self.add(span, Kind::Function { body: text.offset(body.span.lo) }, lines);
    }

    fn insert<N: Node + VisitMutWith<Holes<'a>>>(&mut self, at: BytePos, kind: Kind, node: &mut N) {
        let lines = self.print(node);
        self.add(Span::new(at, at), kind, lines);
    }
}

impl Edits for Patches<'_> {
    fn made(&mut self, edit: Edit) {
        match edit {
            Edit::Statement { block, is_listed } => self.statement(block, is_listed),
            Edit::Function { span, params, body } => self.function(span, params, body),
            Edit::Expression { expr, may_end_statement } => {
                let lines = self.print(expr);
                self.add(expr.span(), Kind::Expression { may_end_statement }, lines);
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

fn emit(node: &impl Node, no_files: &Lrc<SourceMap>) -> String {
    let mut bytes = Vec::new();
    let mut wr = JsWriter::new(no_files.clone(), "\n", &mut bytes, None);
    wr.set_indent_str("\t");
    let cfg = Config::default().with_target(EsVersion::latest());
    let mut emitter = Emitter { cfg, cm: no_files.clone(), comments: None, wr };
    node.emit_with(&mut emitter).expect("a vector takes any write");
    String::from_utf8(bytes).expect("swc writes UTF-8")
}

/// Replaces the user's code, and strings, by names like `@3@`, which stand for `pieces[3]`.
struct Holes<'a> {
    layout: &'a Layout<'a>,
    pieces: Vec<Piece>,
}

impl Holes<'_> {
    fn name(&mut self, piece: Piece) -> Ident {
        self.pieces.push(piece);
        Ident::new_no_ctxt(format!("@{}@", self.pieces.len() - 1).into(), DUMMY_SP)
    }

    fn source(&mut self, span: Span) -> Ident {
        self.name(Piece::Source(self.layout.text.range(span)))
    }

    fn string(&mut self, string: &Str) -> Ident {
        self.name(Piece::Text(emit(string, &Lrc::default())))
    }
}

impl VisitMut for Holes<'_> {
    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        match &*expr {
            user if !user.span().is_dummy() => *expr = self.source(user.span()).into(),
            Expr::Lit(Lit::Str(string)) => *expr = self.string(string).into(),
            _ => expr.visit_mut_children_with(self),
        }
    }

    fn visit_mut_stmt(&mut self, stmt: &mut Stmt) {
        if stmt.span().is_dummy() {
            return stmt.visit_mut_children_with(self);
        }
        let expr = self.name(Piece::Moved(self.layout.text.range(stmt.span()))).into();
        *stmt = ExprStmt { span: DUMMY_SP, expr }.into();
    }

    fn visit_mut_expr_stmt(&mut self, stmt: &mut ExprStmt) {
        let first = self.pieces.len();
        stmt.visit_mut_children_with(self);
        // At the start of a statement these would be a block, a declaration or a directive.
        if let Some(Piece::Source(range)) =
            self.pieces.get(first).filter(|_| !stmt.expr.is_assign())
        {
            let code = &self.layout.text.source[range.clone()];
            let word = code.split(|c: char| !c.is_alphanumeric()).next();
            if code.starts_with(['{', '@'])
                || matches!(word, Some("function" | "class" | "let" | "async"))
            {
                *stmt.expr = ParenExpr { span: DUMMY_SP, expr: stmt.expr.take() }.into();
            }
        }
    }

    fn visit_mut_pat(&mut self, pattern: &mut Pat) {
        if pattern.span().is_dummy() {
            return pattern.visit_mut_children_with(self);
        }
        let mut type_ann = match pattern {
            Pat::Array(ArrayPat { type_ann, .. }) | Pat::Object(ObjectPat { type_ann, .. }) => {
                type_ann.take_if(|generated| generated.span.is_dummy())
            }
            _ => None,
        };
        type_ann.visit_mut_with(self);
        *pattern = BindingIdent { id: self.source(annotated_span(pattern)), type_ann }.into();
    }

    fn visit_mut_ts_type(&mut self, ty: &mut TsType) {
        if ty.span().is_dummy() {
            return ty.visit_mut_children_with(self);
        }
        let type_name = self.source(ty.span()).into();
        *ty = TsTypeRef { span: DUMMY_SP, type_name, type_params: None }.into();
    }

    fn visit_mut_tpl(&mut self, template: &mut Tpl) {
        let raw = self
            .source(Span::new(template.span.lo + BytePos(1), template.span.hi - BytePos(1)))
            .sym;
        let quasis = vec![TplElement { span: DUMMY_SP, tail: true, cooked: None, raw }];
        *template = Tpl { span: DUMMY_SP, exprs: Vec::new(), quasis };
    }

    fn visit_mut_prop_name(&mut self, key: &mut PropName) {
        match key {
            PropName::Str(string) => *key = self.string(string).into(),
            _ => key.visit_mut_children_with(self),
        }
    }
}

/// Splits printed code into lines and pieces. swc breaks lines in arrays and objects too; those
/// are joined again, so that each line here starts a statement or ends a block.
fn lines(code: &str, holes: &[Piece]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut open_blocks = Vec::new();
    let mut joined = String::new();
    for line in code.lines() {
        let text = line.trim_start_matches('\t');
        if joined.is_empty() {
            lines.push(Line {
                depth: open_blocks.iter().filter(|&&is| is).count(),
                pieces: Vec::new(),
            });
        } else if !joined.ends_with('[') && !text.starts_with(']') {
            joined.push(' ');
        }
        let Some(current) = lines.last_mut() else { continue };
        if text.starts_with(['}', ']']) && open_blocks.pop() == Some(true) {
            current.depth -= 1;
        }
        joined.push_str(text);
        if let Some(before) = text.strip_suffix(['{', '[']).map(str::trim_end) {
            let is_literal =
                before.ends_with(['(', '=', ',', ':']) || ["let", "const", "var"].contains(&before);
            let continues = before.is_empty() && open_blocks.last() == Some(&false);
            open_blocks.push(text.ends_with('{') && !is_literal && !continues);
        }
        if open_blocks.last() != Some(&false) {
            current.pieces = pieces(&std::mem::take(&mut joined), holes);
        }
    }
    lines
}

fn pieces(line: &str, holes: &[Piece]) -> Vec<Piece> {
    let piece = |(index, part): (usize, &str)| match part.parse::<usize>() {
        Ok(hole) if index % 2 == 1 => Some(holes[hole].clone()),
        _ => (!part.is_empty()).then(|| Piece::Text(part.into())),
    };
    let mut pieces: Vec<_> = line.split('@').enumerate().filter_map(piece).collect();
    if let [Piece::Moved(_), _semicolon] = &pieces[..] {
        pieces.pop();
    }
    pieces
}
