//! What a jump does before the next round starts, and the two ways to write that down.

use swc_ecma_ast::*;

use crate::rewrite::{build::*, exit::Exit, rounds::Rounds};

pub enum Step {
    Do(Expr),
    DoIf {
        test: Expr,
        then: Expr,
    },
    /// Ends the function, with `value` or else nothing in the place of the call.
    LeaveIf {
        test: Expr,
        value: Option<Expr>,
    },
}

impl Rounds<'_> {
    pub(super) fn as_statements(&mut self, steps: Vec<Step>, exit: Exit) -> Vec<Stmt> {
        let nothing = || self.types.return_nothing();
        let statement = |step| match step {
            Step::Do(expr) => effect(expr),
            Step::DoIf { test, then } => when(test, vec![effect(then)], None),
            Step::LeaveIf { test, value } => {
                let leave = match (value, exit) {
                    (None, _) => vec![nothing()],
                    (Some(value), Exit::Returned) => vec![returns(self.types.as_never(value))],
                    (Some(value), Exit::Dropped) => vec![effect(value), nothing()],
                };
                when(test, leave, None)
            }
        };
        let mut stmts: Vec<_> = steps.into_iter().map(statement).collect();
        stmts.extend(self.start_next_round(exit));
        stmts
    }

    pub(super) fn as_expression(&mut self, steps: Vec<Step>, is_asserted: bool) -> Expr {
        let (mut later, value) = self.ask_for_next_round();
        let stand_in = |value| self.types.in_place_of_call(value, is_asserted);
        later.push(stand_in(value));
        later.reverse();
        for step in steps.into_iter().rev() {
            let expr = match step {
                Step::Do(expr) => expr,
                Step::DoIf { test, then } => binary(test, op!("&&"), paren(then)),
                Step::LeaveIf { test, value } => {
                    let otherwise = paren(sequence(later.drain(..).rev().collect()));
                    conditional(test, stand_in(value.unwrap_or_else(undefined)), otherwise)
                }
            };
            later.push(expr);
        }
        sequence(later.into_iter().rev().collect())
    }
}
