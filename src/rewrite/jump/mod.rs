//! Splits an expression in tail position into statements, so that its self calls can be jumps.
//!
//! `return a && (b ? c : f(d))` becomes
//! `if (!(_left = a)) { return _left; } if (b) { return c; } else { …jump… }`.

mod arguments;
mod call;
mod in_place;
mod steps;

use swc_common::{Span, util::take::Take};
use swc_ecma_ast::*;

use super::{build::*, exit::Exit, rounds::Rounds};
use crate::syntax::{
    call::Invocation,
    peel,
    tail::{Tail, tail, tail_mut},
};

/// Babel writes `else { if … }`. Past this depth it is `else if`, which engines can nest further.
const DEEPEST_ELSE: usize = 12;

impl Rounds<'_> {
    /// Takes `expr` apart if it holds a jump, and otherwise leaves it alone.
    pub fn split(&mut self, expr: &mut Expr, exit: Exit) -> Option<Vec<Stmt>> {
        if self.types.must_stay_whole(expr, exit) {
            let has_jumps = self.jump_in_place(expr, exit, false);
            return has_jumps.then(|| self.evaluate_and_follow(expr.take(), exit));
        }
        if self.planned_call(expr).is_some() {
            let steps = self.jump(expr.take(), exit);
            return Some(self.as_statements(steps, exit));
        }
        match tail_mut(expr) {
            Tail::Wrapped(inner) => self.split(inner, exit),
            Tail::Conditional { test, then, otherwise } => {
                self.conditional(test, then, otherwise, exit)
            }
            Tail::ShortCircuit { op, left, right } => {
                let rest = self.split(right, exit)?;
                Some(self.short_circuit(op, left.take(), rest, exit))
            }
            Tail::Sequence { first, last } => {
                let rest = self.split(last, exit)?;
                let first = effect(sequence(first.into_iter().map(Take::take).collect()));
                Some([first].into_iter().chain(rest).collect())
            }
            Tail::Void(inner) => {
                let mut stmts = self.split(inner, Exit::Dropped)?;
                let has_left = matches!(stmts.last(), Some(Stmt::Continue(_) | Stmt::Return(_)));
                stmts.extend((exit == Exit::Returned && !has_left).then(|| returns(undefined())));
                Some(stmts)
            }
            Tail::Leaf { .. } => None,
        }
    }

    /// The call that `expr` is or waits for, if that is to be a jump.
    fn planned_call(&self, expr: &Expr) -> Option<Span> {
        let Tail::Leaf { operand, .. } = tail(expr) else { return None };
        Some(Invocation::of(peel(operand))?.span).filter(|call| self.pending.contains(call))
    }

    fn conditional(
        &mut self,
        test: &mut Expr,
        then: &mut Expr,
        otherwise: &mut Expr,
        exit: Exit,
    ) -> Option<Vec<Stmt>> {
        self.branches += 1;
        let (if_true, if_false) = (self.split(then, exit), self.split(otherwise, exit));
        self.branches -= 1;
        if if_true.is_none() && if_false.is_none() {
            return None;
        }
        let if_true = if_true.unwrap_or_else(|| vec![exit.with(then.take())]);
        let mut if_false = if_false.unwrap_or_else(|| vec![exit.with(otherwise.take())]);
        let chains = matches!(if_false[..], [Stmt::If(_)]) && self.branches >= DEEPEST_ELSE;
        let if_false = if chains { if_false.remove(0) } else { block(if_false) };
        Some(vec![when(test.take(), if_true, Some(if_false))])
    }

    fn short_circuit(
        &mut self,
        op: BinaryOp,
        left: Expr,
        rest: Vec<Stmt>,
        exit: Exit,
    ) -> Vec<Stmt> {
        if exit == Exit::Dropped && op != op!("??") {
            return vec![when(if op == op!("&&") { left } else { not(left) }, rest, None)];
        }
        let saved = self.temporary("_left");
        let save = assign(&saved, self.types.nameless(left));
        let stops = match op {
            op!("&&") => not(save),
            op!("||") => save,
            _ if exit == Exit::Returned => not(is_nullish(save, &saved)),
            _ => return vec![when(is_nullish(save, &saved), rest, None)],
        };
        [when(stops, vec![returns(read(&saved))], None)].into_iter().chain(rest).collect()
    }
}
