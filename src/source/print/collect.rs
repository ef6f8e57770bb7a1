//! Makes patches of a rewritten tree. This file walks the user's code and looks for generated
//! nodes; `emit` writes those out, and comes back here for the user's code inside them.

use std::ops::Range;

use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{
    emit::{Emitter, UserCode},
    layout::Layout,
    patch::{Excerpt, Patch, Piece, Replaces},
};
use crate::syntax::{
    comments::skip_comments,
    directive,
    generated::{
        as_replaced_expr, as_replaced_link, as_replaced_param, as_replaced_stmt, is_generated,
        is_renamed,
    },
};

/// Hands `write` the patches in order, a statement of the file at a time, so that few are alive at once.
pub fn each_patch(program: &Program, layout: &Layout, mut write: impl FnMut(&Patch)) {
    let mut search = Search::new(layout);
    let mut flush = |search: &mut Search<'_>| {
        search.patches.sort_by_key(|patch| patch.range.start);
        for patch in search.patches.drain(..) {
            write(&patch);
        }
    };
    match program {
        Program::Module(module) => search.list_in_turns(&module.body, &mut flush),
        Program::Script(script) => search.list_in_turns(&script.body, &mut flush),
        #[cfg(swc_ast_unknown)]
        _ => {}
    }
    flush(&mut search);
}

fn patches_in(layout: &Layout, code: UserCode) -> Vec<Patch> {
    let mut search = Search::new(layout);
    match code {
        UserCode::Statements(stmts) => search.list(stmts),
        UserCode::Expr(expr) => expr.visit_with(&mut search),
        UserCode::Pattern(pattern) => pattern.visit_with(&mut search),
        UserCode::Template(template) => template.visit_with(&mut search),
        UserCode::Method(method) => method.visit_with(&mut search),
        UserCode::Type => {}
    }
    search.finish(0..0).patches
}

struct Search<'a> {
    layout: &'a Layout<'a>,
    patches: Vec<Patch>,
    /// The end of the innermost statement or class member.
    statement_end: BytePos,
}

impl<'a> Search<'a> {
    fn new(layout: &'a Layout<'a>) -> Self {
        Self { layout, patches: Vec::new(), statement_end: BytePos(0) }
    }

    fn finish(mut self, range: Range<usize>) -> Excerpt {
        self.patches.sort_by_key(|patch| patch.range.start);
        Excerpt { range, patches: self.patches }
    }

    fn add(&mut self, span: Span, replaces: Replaces, write: impl FnOnce(&mut Emitter)) {
        let mut emitter = Emitter::new(self.layout, patches_in);
        write(&mut emitter);
        let range = match replaces {
            Replaces::ListedStatement | Replaces::LoneStatement => {
                self.layout.with_annotation(span)
            }
            _ => self.layout.text.range(span),
        };
        self.patches.push(Patch { range, replaces, lines: emitter.finish() });
    }

    fn statement(&mut self, span: Span, node: &impl VisitWith<Self>) {
        assert!(!span.is_dummy(), "a generated statement is in a list or a replacement");
        if self.layout.may_change(span) {
            let outer = std::mem::replace(&mut self.statement_end, span.hi);
            node.visit_children_with(self);
            self.statement_end = outer;
        }
    }

    /// Visits statements, among which the generated ones are insertions.
    fn list<T: Listed>(&mut self, items: &[T]) {
        self.list_in_turns(items, &mut |_| {});
    }

    fn list_in_turns<T: Listed>(&mut self, items: &[T], before_each: &mut dyn FnMut(&mut Self)) {
        let mut previous: Option<&T> = None;
        for (index, item) in items.iter().enumerate() {
            before_each(self);
            let first_patch = self.patches.len();
            match item.stmt() {
                Some(inserted) if is_generated(inserted) => {
                    let next = items[index..].iter().find(|next| !is_generated(next));
                    let (at, replaces) = match (previous, next) {
                        (Some(previous), _) => (previous.span_hi(), Replaces::NothingAfter),
                        (None, Some(next)) => (next.start(), Replaces::NothingBefore),
                        (None, None) => unreachable!("an insertion has a neighbour"),
                    };
                    self.add(Span::new(at, at), replaces, |out| out.stmt(inserted));
                    self.separate_from(previous, first_patch);
                    continue;
                }
                Some(stmt) if let Some(stmts) = as_replaced_stmt(stmt) => {
                    self.add(stmt.span(), Replaces::ListedStatement, |out| out.stmts(stmts));
                    self.separate_from(previous, first_patch);
                }
                _ => {
                    item.visit_with(self);
                    let start = self.layout.text.offset(item.span_lo());
                    let is_first = |patch: &Patch| {
                        patch.range.start == start
                            && matches!(patch.replaces, Replaces::Expression { .. })
                    };
                    if let Some(offset) = self.patches[first_patch..].iter().position(is_first) {
                        self.separate_from(previous, first_patch + offset);
                    }
                }
            }
            previous = Some(item);
        }
    }

    /// Puts a semicolon before the patch at `index`, if it could continue a statement that has none.
    /// Only a word is sure not to, and even `_x = …` continues a variable named `let`.
    fn separate_from(&mut self, previous: Option<&impl Listed>, index: usize) {
        let source = self.layout.text.source;
        let Some(previous) = previous.and_then(Listed::stmt).and_then(open_end) else { return };
        let previous = &source[self.layout.text.range(previous.span())];
        let pieces = &mut self.patches[index].lines[0].pieces;
        let first = match &pieces[0] {
            Piece::Text(text) => text,
            Piece::Name(..) | Piece::StartIgnoring | Piece::StopIgnoring => "_",
            Piece::Copied(code) | Piece::Moved(code) => &source[code.range.clone()],
        };
        let is_word =
            first.starts_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '_' | '$'));
        if !previous.ends_with(';') && (!is_word || previous == "let") {
            pieces.insert(0, Piece::Text(";".into()));
        }
    }

    /// One patch covers the signature too, since patterns and defaults move from there to the body.
    fn function<'p>(
        &mut self,
        span: Span,
        params: impl Iterator<Item = &'p Pat>,
        body: &FunctionBody,
    ) {
        let text = self.layout.text;
        let mut header = Emitter::new(self.layout, patches_in);
        let mut copied = text.offset(span.lo);
        for param in params {
            let Some(old) = as_replaced_param(param) else {
                param.visit_with(self);
                continue;
            };
            header.piece(Piece::Copied(self.take_excerpt(copied..text.offset(old.lo))));
            header.parameter(param);
            copied = text.offset(old.hi);
        }

        let rest = copied..text.offset(body.span.lo);
        let up_to_arrow = text.source[rest.clone()].trim_end();
        if up_to_arrow.ends_with("=>") && self.layout.comments(&rest).is_empty() {
            header.piece(Piece::Copied(self.take_excerpt(copied..copied + up_to_arrow.len())));
            header.text(" ");
        } else {
            header.piece(Piece::Copied(self.take_excerpt(rest.clone())));
        }
        header.block(&body.stmts);
        let replaces = Replaces::Function { body: rest.end };
        self.patches.push(Patch { range: text.range(span), replaces, lines: header.finish() });
    }

    /// Takes the latest patches, if they lie in `range`: those of a computed key or of a default.
    fn take_excerpt(&mut self, range: Range<usize>) -> Excerpt {
        let mut inner = Self::new(self.layout);
        let lies_inside =
            |patch: &mut Patch| range.start < patch.range.end && patch.range.end <= range.end;
        inner.patches.extend(std::iter::from_fn(|| self.patches.pop_if(lies_inside)));
        inner.finish(range)
    }
}

/// Whether the user's statements have all moved into generated ones.
fn is_rewritten(body: &FunctionBody) -> bool {
    let mut code = body.stmts.iter().skip_while(|stmt| directive(stmt).is_some()).peekable();
    code.peek().is_some() && code.all(is_generated)
}

/// The statement that `stmt` ends in, if that is one that a semicolon would end.
fn open_end(stmt: &Stmt) -> Option<&Stmt> {
    match stmt {
        Stmt::If(IfStmt { cons, alt, .. }) => open_end(alt.as_ref().unwrap_or(cons)),
        Stmt::While(WhileStmt { body, .. })
        | Stmt::For(ForStmt { body, .. })
        | Stmt::ForIn(ForInStmt { body, .. })
        | Stmt::ForOf(ForOfStmt { body, .. })
        | Stmt::With(WithStmt { body, .. })
        | Stmt::Labeled(LabeledStmt { body, .. }) => open_end(body),
        Stmt::Block(_) | Stmt::Switch(_) | Stmt::Try(_) | Stmt::Decl(Decl::Class(_)) => None,
        _ => Some(stmt),
    }
}

/// Whether the code that follows an expression cannot be taken for more of it.
fn is_closed(rest: &str) -> bool {
    skip_comments(rest).chars().next().is_none_or(|next| ",)]};:".contains(next))
}

impl Visit for Search<'_> {
    fn visit_module_items(&mut self, items: &[ModuleItem]) {
        self.list(items);
    }

    fn visit_stmts(&mut self, stmts: &[Stmt]) {
        self.list(stmts);
    }

    fn visit_module_decl(&mut self, declaration: &ModuleDecl) {
        self.statement(declaration.span(), declaration);
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        match as_replaced_stmt(stmt) {
            Some(stmts) => self.add(stmt.span(), Replaces::LoneStatement, |out| out.block(stmts)),
            None => self.statement(stmt.span(), stmt),
        }
    }

    fn visit_decorators(&mut self, decorators: &[Decorator]) {
        let mut end = BytePos(0);
        for decorator in decorators {
            if is_generated(decorator) {
                self.add(Span::new(end, end), Replaces::NothingAfter, |out| {
                    out.text("@");
                    out.expr(&decorator.expr);
                });
            } else {
                end = decorator.span.hi;
                decorator.visit_with(self);
            }
        }
    }

    fn visit_class_members(&mut self, members: &[ClassMember]) {
        for (index, member) in members.iter().enumerate() {
            match member {
                ClassMember::StaticBlock(inserted) if is_generated(inserted) => {
                    let at = members[index + 1].span_lo();
                    self.add(Span::new(at, at), Replaces::NothingBefore, |out| {
                        out.text("static ");
                        out.block(&inserted.body.stmts);
                    });
                }
                _ => self.statement(member.span(), member),
            }
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let span = expr.span();
        assert!(!span.is_dummy(), "a generated expression is in a replacement");
        if let Some(callee) = as_replaced_link(expr) {
            return self.add(span, Replaces::Expression { ends_statement: false }, |out| {
                out.expr(callee);
                out.text("?.()");
            });
        }
        let Some(generated) = as_replaced_expr(expr) else { return expr.visit_children_with(self) };
        // A name for `this` needs no parentheses, and ends a statement wherever `this` did.
        let is_name = generated.is_ident();
        let rest = &self.layout.text.source[self.layout.text.offset(span.hi)..];
        let ends_statement = !is_name && span.hi == self.statement_end && !is_closed(rest);
        self.add(span, Replaces::Expression { ends_statement }, |out| match is_name {
            true => out.expr(generated),
            false => out.parenthesised(generated),
        });
    }

    fn visit_ident(&mut self, name: &Ident) {
        if is_renamed(name) {
            self.add(name.span, Replaces::Expression { ends_statement: false }, |out| {
                out.text(&name.sym)
            });
        }
    }

    /// `m: …` in place of `m() {}`.
    fn visit_key_value_prop(&mut self, property: &KeyValueProp) {
        let KeyValueProp { key, value } = property;
        let Some(generated) = as_replaced_expr(value).filter(|_| is_generated(key)) else {
            return property.visit_children_with(self);
        };
        self.add(value.span(), Replaces::Expression { ends_statement: false }, |out| {
            out.key(key);
            out.parenthesised(generated);
        });
    }

    fn visit_function(&mut self, function: &Function) {
        let Some(body) = function.body.as_ref().filter(|body| is_rewritten(body)) else {
            return function.visit_children_with(self);
        };
        self.function(function.span, function.params.iter().map(|param| &param.pat), body);
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        match arrow.body.as_function_body().filter(|body| is_rewritten(body)) {
            Some(body) => self.function(arrow.span, arrow.params.iter(), body),
            None => arrow.visit_children_with(self),
        }
    }

    fn visit_ts_type(&mut self, _: &TsType) {}
}

/// A statement or an item of a module.
trait Listed: Spanned + for<'a> VisitWith<Search<'a>> {
    fn stmt(&self) -> Option<&Stmt>;

    fn start(&self) -> BytePos {
        self.span_lo()
    }
}

impl Listed for Stmt {
    fn stmt(&self) -> Option<&Stmt> {
        Some(self)
    }
}

impl Listed for ModuleItem {
    fn stmt(&self) -> Option<&Stmt> {
        self.as_stmt()
    }

    /// In `@a export class {}`, the export starts after the decorator.
    fn start(&self) -> BytePos {
        let class = self.as_module_decl().and_then(|export| match export {
            ModuleDecl::ExportDecl(export) => Some(&export.decl.as_class()?.class),
            ModuleDecl::ExportDefaultDecl(export) => Some(&export.decl.as_class()?.class),
            _ => None,
        });
        let decorator = class.and_then(|class| class.decorators.first());
        decorator.map_or(self.span_lo(), |decorator| decorator.span.lo.min(self.span_lo()))
    }
}
