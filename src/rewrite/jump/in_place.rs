//! Makes jumps without taking the expression around them apart, so that tsc narrows and checks it
//! as before. `a.ok ?? f(a.rest)` becomes `a.ok ?? (_x = a.rest, _again = true, void 0 as never)`.

use swc_common::{Spanned, util::take::Take};
use swc_ecma_ast::*;

use crate::{
    rewrite::{exit::Exit, rounds::Rounds},
    syntax::{
        generated::replace_expr,
        tail::{Tail, tail_mut},
    },
};

impl Rounds<'_> {
    /// True if `expr` held a jump. `is_asserted` if its value passes through `as T` or its like.
    pub(super) fn jump_in_place(&mut self, expr: &mut Expr, exit: Exit, is_asserted: bool) -> bool {
        if self.planned_call(expr).is_some() {
            let span = expr.span();
            let steps = self.jump(expr.take(), if is_asserted { Exit::Dropped } else { exit });
            *expr = replace_expr(span, self.as_expression(steps, is_asserted));
            return true;
        }
        let is_paren = expr.is_paren();
        match tail_mut(expr) {
            Tail::Wrapped(inner) => self.jump_in_place(inner, exit, is_asserted || !is_paren),
            Tail::Conditional { then, otherwise, .. } => {
                self.jump_in_place(then, exit, is_asserted)
                    | self.jump_in_place(otherwise, exit, is_asserted)
            }
            Tail::ShortCircuit { right: last, .. } | Tail::Sequence { last, .. } => {
                self.jump_in_place(last, exit, is_asserted)
            }
            Tail::Void(inner) => self.jump_in_place(inner, Exit::Dropped, is_asserted),
            Tail::Leaf { .. } => false,
        }
    }
}
