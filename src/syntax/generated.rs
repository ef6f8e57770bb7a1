//! How a tree tells generated nodes from the user's. The rewrite builds by these rules and the
//! printer reads by them, so every change to the tree is a change to the text.
//!
//! A node with a span is the user's, and one without is generated. A generated node that takes the
//! place of the user's code sits in a *replacement*, which has the span of what it replaces.

use swc_common::{DUMMY_SP, Span, Spanned, SyntaxContext};
use swc_ecma_ast::*;

pub fn is_generated(node: &impl Spanned) -> bool {
    node.span().is_dummy()
}

/// `generated` in place of the expression at `span`.
pub fn replace_expr(span: Span, generated: Expr) -> Expr {
    ParenExpr { span, expr: generated.into() }.into()
}

pub fn as_replaced_expr(expr: &Expr) -> Option<&Expr> {
    expr.as_paren().map(|paren| &*paren.expr).filter(is_generated)
}

/// `(generated)?.()` in place of the call at `span`, which the rest of its chain can follow.
pub fn replace_link(span: Span, generated: Expr) -> Expr {
    let callee = ParenExpr { span: DUMMY_SP, expr: generated.into() }.into();
    let base = OptChainBase::Call(OptCall { callee, ..Default::default() }).into();
    OptChainExpr { span, optional: true, base }.into()
}

/// The parenthesised callee, if `expr` is such a link.
pub fn as_replaced_link(expr: &Expr) -> Option<&Expr> {
    Some(&*expr.as_opt_chain()?.base.as_call()?.callee).filter(is_generated)
}

/// Gives the user's name another spelling. `generated` must have a context of its own.
pub fn rename(name: &mut Ident, generated: &Ident) {
    (name.sym, name.ctxt) = (generated.sym.clone(), generated.ctxt);
}

pub fn is_renamed(name: &Ident) -> bool {
    name.ctxt != SyntaxContext::empty()
}

/// `stmts` in place of the statement at `span`. `ctxt` must not be empty, as the parser leaves it.
pub fn replace_stmt(span: Span, stmts: Vec<Stmt>, ctxt: SyntaxContext) -> Stmt {
    BlockStmt { span, ctxt, stmts }.into()
}

pub fn as_replaced_stmt(stmt: &Stmt) -> Option<&[Stmt]> {
    let block = stmt.as_block().filter(|block| block.ctxt != SyntaxContext::empty())?;
    Some(&block.stmts)
}

/// `generated` in place of the parameter at `span`. A bare name must have a context of its own.
pub fn replace_param(span: Span, mut generated: Pat) -> Pat {
    match &mut generated {
        Pat::Ident(BindingIdent { id: Ident { span: own, .. }, .. })
        | Pat::Assign(AssignPat { span: own, .. })
        | Pat::Rest(RestPat { span: own, .. }) => *own = span,
        _ => unreachable!("a generated parameter is a name"),
    }
    generated
}

/// The span of the parameter that `param` replaces, if it is generated.
pub fn as_replaced_param(param: &Pat) -> Option<Span> {
    match param {
        Pat::Ident(name) => is_renamed(name).then_some(name.id.span),
        Pat::Assign(AssignPat { span, left: name, .. })
        | Pat::Rest(RestPat { span, arg: name, .. }) => {
            name.as_ident().is_some_and(|name| is_generated(&name.id)).then_some(*span)
        }
        _ => None,
    }
}

/// A tree has no comments, so this one is written as a label. Only text is ever type-checked.
const UNCHECKED: &str = "@ts-ignore";

/// A generated statement in which tsc is to report nothing.
pub fn unchecked(stmt: Stmt) -> Stmt {
    let label = Ident::new_no_ctxt(UNCHECKED.into(), DUMMY_SP);
    LabeledStmt { span: DUMMY_SP, label, body: stmt.into() }.into()
}

pub fn as_unchecked(stmt: &Stmt) -> Option<&Stmt> {
    let labelled = stmt.as_labeled().filter(|labelled| labelled.label.sym == UNCHECKED)?;
    Some(&labelled.body)
}
