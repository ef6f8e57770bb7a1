//! Prints generated nodes with swc's code generator, around holes for the user's code.
//!
//! The user's code is never printed, only copied, so it keeps its comments, types and layout.
//! `{ _x = a % b; … }` becomes the lines `{`, `_x = ▢;` and so on, where ▢ is a range of the source.

use std::ops::Range;

use swc_common::{BytePos, DUMMY_SP, SourceMap, Span, Spanned, sync::Lrc, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_codegen::{Config, Emitter, Node, text_writer::JsWriter};
use swc_ecma_visit::{VisitMut, VisitMutWith};

use crate::syntax::{Text, pattern::annotated_span};

pub struct Line {
    pub depth: usize,
    pub pieces: Vec<Piece>,
}

#[derive(Clone)]
pub enum Piece {
    Text(String),
    /// A parameter's name, and where it was declared.
    Name(String, usize),
    Source(Range<usize>),
    /// Whole statements, and the comments around them.
    Moved(Range<usize>),
}

impl Line {
    pub fn holes(&self) -> impl Iterator<Item = &Range<usize>> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Source(range) | Piece::Moved(range) => Some(range),
            Piece::Text(_) | Piece::Name(..) => None,
        })
    }
}

pub trait Printable<'a>: Node + VisitMutWith<Holes<'a>> {}

impl<'a, N: Node + VisitMutWith<Holes<'a>>> Printable<'a> for N {}

pub struct Printer<'a> {
    text: Text<'a>,
    no_files: Lrc<SourceMap>,
}

impl<'a> Printer<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, no_files: Lrc::default() }
    }

    /// Prints `node`, and leaves it hollow.
    pub fn print(&self, node: &mut impl Printable<'a>) -> Vec<Line> {
        let mut holes = Holes { text: self.text, pieces: Vec::new() };
        node.visit_mut_children_with(&mut holes);
        lines(&spaced(&emit(node, &self.no_files)), &holes.pieces)
    }
}

/// swc writes `while(a){` and `(a)=>b`.
fn spaced(code: &str) -> String {
    let mut spaced = String::with_capacity(code.len() + 8);
    for (at, character) in code.char_indices() {
        let before = &code.as_bytes()[..at];
        let is_crowded = match character {
            '(' => before.ends_with(b"while") || before.ends_with(b"function"),
            '{' | '=' => before.ends_with(b")"),
            _ => false,
        };
        if is_crowded || (before.ends_with(b"=>") && character != ' ') {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    spaced
}

fn emit(node: &impl Node, no_files: &Lrc<SourceMap>) -> String {
    let mut bytes = Vec::new();
    let mut wr = JsWriter::new(no_files.clone(), "\n", &mut bytes, None);
    wr.set_indent_str("");
    let cfg = Config::default().with_target(EsVersion::latest());
    let mut emitter = Emitter { cfg, cm: no_files.clone(), comments: None, wr };
    node.emit_with(&mut emitter).expect("a vector takes any write");
    String::from_utf8(bytes).expect("swc writes UTF-8")
}

/// Replaces the user's code, and strings, by names like `@3@`, which stand for `pieces[3]`.
pub struct Holes<'a> {
    text: Text<'a>,
    pieces: Vec<Piece>,
}

impl Holes<'_> {
    fn name(&mut self, piece: Piece) -> Ident {
        self.pieces.push(piece);
        Ident::new_no_ctxt(format!("@{}@", self.pieces.len() - 1).into(), DUMMY_SP)
    }

    fn source(&mut self, span: Span) -> Ident {
        self.name(Piece::Source(self.text.range(span)))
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
        let expr = self.name(Piece::Moved(self.text.range(stmt.span()))).into();
        *stmt = ExprStmt { span: DUMMY_SP, expr }.into();
    }

    fn visit_mut_expr_stmt(&mut self, stmt: &mut ExprStmt) {
        let first = self.pieces.len();
        stmt.visit_mut_children_with(self);
        // At the start of a statement these would be a block, a declaration or a directive.
        if let Some(Piece::Source(range)) =
            self.pieces.get(first).filter(|_| !stmt.expr.is_assign())
        {
            let code = &self.text.source[range.clone()];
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
        if let Pat::Ident(BindingIdent { id, type_ann }) = pattern {
            id.sym = self.name(Piece::Name(id.sym.to_string(), self.text.offset(id.span.lo))).sym;
            return type_ann.visit_mut_with(self);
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

    fn visit_mut_prop(&mut self, property: &mut Prop) {
        match property {
            Prop::Method(method) => *property = self.source(method.function.span).into(),
            _ => property.visit_mut_children_with(self),
        }
    }

    fn visit_mut_prop_name(&mut self, key: &mut PropName) {
        match key {
            PropName::Str(string) => *key = self.string(string).into(),
            _ => key.visit_mut_children_with(self),
        }
    }
}

/// Splits printed code into lines and pieces. swc breaks lines in arrays, objects and small helper
/// functions too; those are joined again, so that each line here starts a statement or ends a block.
fn lines(code: &str, holes: &[Piece]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let (mut open_blocks, mut depth) = (Vec::new(), 0);
    let mut joined = String::new();
    for text in code.lines() {
        if text.starts_with(['}', ']']) && open_blocks.pop() == Some(true) {
            depth -= 1;
        }
        if !joined.is_empty() && !joined.ends_with('[') && !text.starts_with(']') {
            joined.push(' ');
        }
        joined.push_str(text);
        let line_depth = depth;
        if let Some(before) = text.strip_suffix(['{', '[']).map(str::trim_end) {
            let is_literal = before.ends_with(['(', '=', ',', ':'])
                || ["let", "const", "var"].contains(&before)
                || before.contains("(function (");
            let continues = before.is_empty() && open_blocks.last() == Some(&false);
            let is_block = text.ends_with('{') && !is_literal && !continues;
            open_blocks.push(is_block);
            depth += usize::from(is_block);
        }
        if open_blocks.last() != Some(&false) {
            lines.push(Line { depth: line_depth, pieces: pieces(&joined, holes) });
            joined.clear();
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
