//! Takes the user's code out of a generated node, so that only the rest is printed.

use swc_common::{BytePos, DUMMY_SP, Span, Spanned, sync::Lrc, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::skeleton::{Piece, emit};
use crate::syntax::{Text, pattern::annotated_span};

/// Replaces the user's code, and strings, by names like `@3@`, which stand for `pieces[3]`.
pub struct Holes<'a> {
    pub text: Text<'a>,
    pub pieces: Vec<Piece>,
    /// The generated text, which names and strings are added to.
    pub code: Vec<u8>,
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
        let text = emit(string, &Lrc::default(), &mut self.code);
        self.name(Piece::Text(text))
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
            let name = self.code.len()..self.code.len() + id.sym.len();
            self.code.extend(id.sym.bytes());
            id.sym = self.name(Piece::Name(name, id.span.lo)).sym;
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
