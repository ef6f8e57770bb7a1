//! The forms. Each of the two loops says how a jump ends, and wraps the body.

mod inline;
pub mod stacksafe;
mod stepped;

use swc_ecma_ast::*;
use swc_ecma_visit::VisitWith;

use super::{build::undefined, exit::Exit, rounds::Rounds};
use crate::{
    analysis::Form,
    syntax::{Mentions, directive, generated::is_generated},
};

impl Rounds<'_> {
    /// The end of a jump, once the carriers are filled.
    pub fn start_next_round(&mut self, exit: Exit) -> Vec<Stmt> {
        match &self.plan.form {
            Form::Inline(inline) => inline::start_next_round(self, inline, exit),
            Form::Stepped(_) => stepped::start_next_round(self, exit),
        }
    }

    /// The end of a jump that stays inside its expression: what it does, and then its value.
    pub fn ask_for_next_round(&mut self) -> (Vec<Expr>, Expr) {
        match &self.plan.form {
            Form::Inline(_) => inline::ask_for_next_round(self),
            Form::Stepped(_) => (stepped::ask_for_next_round(self), undefined()),
        }
    }

    /// Evaluates an expression that may ask for the next round, and does as it asks.
    pub fn evaluate_and_follow(&mut self, expr: Expr, exit: Exit) -> Vec<Stmt> {
        match &self.plan.form {
            Form::Inline(_) => inline::evaluate_and_follow(self, expr, exit),
            Form::Stepped(_) => vec![exit.with(expr)],
        }
    }

    /// Puts the body, whose self calls are jumps by now, in its loop.
    pub fn wrap(self, params: Vec<&mut Pat>, body: &mut FunctionBody) {
        assert!(self.pending.is_empty(), "a planned jump was not made");
        // Directives must stay first.
        let stmts = body.stmts.split_off(body.stmts.iter().map_while(directive).count());
        let signature = self.signature(params);
        body.stmts.extend(match &self.plan.form {
            Form::Inline(inline) => inline::wrap(&self, inline, signature, stmts),
            Form::Stepped(stepped) => stepped::wrap(&self, stepped, signature, stmts),
        });
    }
}

/// Whether an earlier run has made this body: its generated code has a name that some form needs.
pub fn is_looped(body: &FunctionBody) -> bool {
    let mut names = Mentions::default();
    for stmt in body.stmts.iter().filter(is_generated) {
        stmt.visit_with(&mut names);
    }
    let stems = ["_function", "_step", "_twin", "_ownDepth"];
    names.0.iter().any(|name| stems.iter().any(|stem| name.starts_with(stem)))
}
