//! How the rewrite tells a printer what it changed.

use swc_common::{BytePos, Span};
use swc_ecma_ast::*;

/// A generated node, and the source that it stands for. Inside it, a node that has a span is the
/// user's code. A printer may hollow the node out, as long as the span stays.
pub enum Edit<'a> {
    /// A block in place of the statement with its span. `is_listed` if it needs no braces there.
    Statement {
        block: &'a mut BlockStmt,
        is_listed: bool,
    },
    /// An expression in place of the one with its span. `may_end_statement` if nothing could
    /// continue the old one, as after `() => {}`, so that it needed no semicolon.
    Expression {
        expr: &'a mut Expr,
        may_end_statement: bool,
    },
    /// A property in place of the method at the span.
    Property(Span, &'a mut Prop),
    /// `params` holds the parameters that changed, each with the span of the old one.
    Function {
        span: Span,
        params: Vec<(Span, &'a mut Pat)>,
        body: &'a mut FunctionBody,
    },
    Before(BytePos, &'a mut Stmt),
    After(BytePos, &'a mut Stmt),
    MemberBefore(BytePos, &'a mut ClassMember),
}

pub trait Edits {
    fn made(&mut self, edit: Edit);

    /// Passes on the statements that fill `span`, which move as they are.
    fn moved(&mut self, stmts: Vec<Stmt>, span: Span) -> Vec<Stmt>;
}

/// For a host that prints the whole tree itself.
impl Edits for () {
    fn made(&mut self, _: Edit) {}

    fn moved(&mut self, stmts: Vec<Stmt>, _: Span) -> Vec<Stmt> {
        stmts
    }
}
