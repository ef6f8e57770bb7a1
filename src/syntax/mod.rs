//! Readers for the shapes of JavaScript that several parts need. They decide nothing.

pub mod call;
pub mod comments;
pub mod function;
pub mod generated;
pub mod pattern;
pub mod tail;
pub mod types;

use std::ops::Range;

use rustc_hash::FxHashSet;
use swc_atoms::Atom;
use swc_common::{BytePos, Span};
use swc_ecma_ast::*;
use swc_ecma_visit::Visit;

/// Source text, and where its positions start.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub source: &'a str,
    pub start: BytePos,
}

impl<'a> Text<'a> {
    pub fn offset(self, position: BytePos) -> usize {
        position.0.saturating_sub(self.start.0) as usize
    }

    pub fn range(self, span: Span) -> Range<usize> {
        self.offset(span.lo)..self.offset(span.hi)
    }

    pub fn position(self, offset: usize) -> BytePos {
        self.start + BytePos(offset as u32)
    }

    pub fn span(self, range: Range<usize>) -> Span {
        Span::new(self.position(range.start), self.position(range.end))
    }
}

/// The positions that a walk is looking for, so that it can skip the rest of the tree.
pub struct Targets(Option<Vec<BytePos>>);

impl Targets {
    /// Unless every node lies within the span of its statement, nothing is skipped.
    pub fn new(positions: impl Iterator<Item = BytePos>, spans_nest: bool) -> Self {
        Self(spans_nest.then(|| {
            let mut positions: Vec<_> = positions.collect();
            positions.sort_unstable();
            positions
        }))
    }

    pub fn lie_in(&self, span: Span) -> bool {
        let Some(positions) = &self.0 else { return true };
        let first = positions.partition_point(|&position| position < span.lo);
        positions.get(first).is_some_and(|&position| position < span.hi)
    }
}

/// Collects the spelling of every identifier, bound or free.
#[derive(Default)]
pub struct Mentions(pub FxHashSet<Atom>);

impl Visit for Mentions {
    fn visit_ident(&mut self, name: &Ident) {
        self.0.insert(name.sym.clone());
    }
}

/// What is inside parentheses or type syntax, which do nothing at run time.
pub fn unwrapped(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Paren(ParenExpr { expr, .. })
        | Expr::TsAs(TsAsExpr { expr, .. })
        | Expr::TsSatisfies(TsSatisfiesExpr { expr, .. })
        | Expr::TsNonNull(TsNonNullExpr { expr, .. })
        | Expr::TsTypeAssertion(TsTypeAssertion { expr, .. })
        | Expr::TsConstAssertion(TsConstAssertion { expr, .. })
        | Expr::TsInstantiation(TsInstantiation { expr, .. }) => Some(expr),
        _ => None,
    }
}

/// [`unwrapped`], for changing.
pub fn unwrapped_mut(expr: &mut Expr) -> Option<&mut Expr> {
    match expr {
        Expr::Paren(ParenExpr { expr, .. })
        | Expr::TsAs(TsAsExpr { expr, .. })
        | Expr::TsSatisfies(TsSatisfiesExpr { expr, .. })
        | Expr::TsNonNull(TsNonNullExpr { expr, .. })
        | Expr::TsTypeAssertion(TsTypeAssertion { expr, .. })
        | Expr::TsConstAssertion(TsConstAssertion { expr, .. })
        | Expr::TsInstantiation(TsInstantiation { expr, .. }) => Some(expr),
        _ => None,
    }
}

/// `((x as T)!)` to `x`.
pub fn peel(mut expr: &Expr) -> &Expr {
    while let Some(inner) = unwrapped(expr) {
        expr = inner;
    }
    expr
}

/// [`peel`], for changing.
pub fn peel_mut(mut expr: &mut Expr) -> &mut Expr {
    while unwrapped(expr).is_some() {
        expr = unwrapped_mut(expr).expect("it was there just now");
    }
    expr
}

/// What is inside the parentheses or the type syntax of `(a as T) = …`.
pub fn wrapped_target(target: &SimpleAssignTarget) -> Option<&Expr> {
    match target {
        SimpleAssignTarget::Paren(ParenExpr { expr, .. })
        | SimpleAssignTarget::TsAs(TsAsExpr { expr, .. })
        | SimpleAssignTarget::TsSatisfies(TsSatisfiesExpr { expr, .. })
        | SimpleAssignTarget::TsNonNull(TsNonNullExpr { expr, .. })
        | SimpleAssignTarget::TsTypeAssertion(TsTypeAssertion { expr, .. })
        | SimpleAssignTarget::TsInstantiation(TsInstantiation { expr, .. }) => Some(expr),
        _ => None,
    }
}

/// The operands that `expr` looks at without handing them on: `a` in `a.b`, `a === b` or `typeof a`.
pub fn inspected_operands(expr: &Expr) -> impl Iterator<Item = &Expr> {
    let operands = match expr {
        Expr::Bin(binary) if !binary.op.may_short_circuit() => {
            [Some(&binary.left), Some(&binary.right)]
        }
        Expr::Unary(unary) => [Some(&unary.arg), None],
        Expr::Assign(assignment) => [assigned_member(assignment).map(|target| &target.obj), None],
        _ => [call::member(expr).map(|member| &member.obj), None],
    };
    operands.into_iter().flatten().map(|operand| peel(operand))
}

/// `a.b` in `a.b = …`.
pub fn assigned_member(assignment: &AssignExpr) -> Option<&MemberExpr> {
    assignment.left.as_simple()?.as_member()
}

/// `exports.f = …` or `module.exports = …`
pub fn assigns_export(assignment: &AssignExpr) -> bool {
    assigned_member(assignment)
        .is_some_and(|target| is_name(&target.obj, "exports") || is_name(&target.obj, "module"))
}

pub fn is_name(expr: &Expr, name: &str) -> bool {
    matches!(peel(expr), Expr::Ident(ident) if ident.sym == name)
}

/// A function or class that would take the name of a variable it is assigned to.
pub fn is_anonymous_definition(expr: &Expr) -> bool {
    matches!(
        peel(expr),
        Expr::Arrow(_)
            | Expr::Fn(FnExpr { ident: None, .. })
            | Expr::Class(ClassExpr { ident: None, .. })
    )
}

/// A primitive constant, which can be evaluated any number of times, anywhere.
pub fn is_constant(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Lit(Lit::Str(_) | Lit::Num(_) | Lit::Bool(_) | Lit::Null(_) | Lit::BigInt(_)) => true,
        Expr::Unary(UnaryExpr { op: op!(unary, "-") | op!("!") | op!("void"), arg, .. }) => {
            matches!(**arg, Expr::Lit(Lit::Num(_)))
        }
        _ => false,
    }
}

pub fn string_value(expr: &Expr) -> Option<&Atom> {
    match peel(expr) {
        Expr::Lit(Lit::Str(string)) => string.value.as_atom(),
        Expr::Tpl(Tpl { exprs, quasis, .. }) if exprs.is_empty() => {
            quasis.first()?.cooked.as_ref()?.as_atom()
        }
        _ => None,
    }
}

/// The name in `a.name` or `a["name"]`.
pub fn member_name(property: &MemberProp) -> Option<&Atom> {
    match property {
        MemberProp::Ident(name) => Some(&name.sym),
        MemberProp::Computed(key) => string_value(&key.expr),
        _ => None,
    }
}

/// The name in `{ name: … }`, `{ "name": … }` or `{ ["name"]: … }`.
pub fn key_name(key: &PropName) -> Option<&Atom> {
    match key {
        PropName::Ident(name) => Some(&name.sym),
        PropName::Str(string) => string.value.as_atom(),
        PropName::Computed(key) => string_value(&key.expr),
        _ => None,
    }
}

/// The string, if the statement could be a directive.
pub fn directive(stmt: &Stmt) -> Option<&Str> {
    stmt.as_expr()?.expr.as_lit()?.as_str()
}

/// Whether a directive is spelled `text`, without escapes.
pub fn spells(directive: &Str, text: &str) -> bool {
    directive.value == text && directive.raw.as_ref().is_none_or(|raw| raw.len() == text.len() + 2)
}

pub fn is_loop(stmt: &Stmt) -> bool {
    matches!(
        stmt,
        Stmt::For(_) | Stmt::ForIn(_) | Stmt::ForOf(_) | Stmt::While(_) | Stmt::DoWhile(_)
    )
}

/// Whether the program has an `import` or an `export`, and so a scope of its own.
pub fn is_module(program: &Program) -> bool {
    let items = program.as_module().into_iter().flat_map(|module| &module.body);
    items.filter_map(ModuleItem::as_module_decl).any(|declaration| {
        !matches!(declaration, ModuleDecl::TsImportEquals(_) | ModuleDecl::TsExportAssignment(_))
    })
}
