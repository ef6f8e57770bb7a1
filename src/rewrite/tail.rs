//! Splits an expression in tail position into statements, so that its self calls can be jumps.
//!
//! `return a && (b ? c : f(d))` becomes
//! `if (!(_left = a)) { return _left; } if (b) { return c; } else { …jump… }`.

use swc_common::{DUMMY_SP, util::take::Take};
use swc_ecma_ast::*;

use super::{build::*, frame::Frame};
use crate::syntax::{call::Invocation, peel, unwrapped_mut};

/// Babel writes `else { if … }`. Past this depth it is `else if`, which engines can nest further.
const DEEPEST_ELSE: usize = 12;

/// What happens to the value of an expression in tail position.
#[derive(Clone, Copy)]
pub enum Exit<'a> {
    Dropped,
    Returned,
    /// It passes through this type syntax, whose operand has been taken out, on its way.
    Asserted(&'a Expr, &'a Exit<'a>),
}

impl Exit<'_> {
    pub fn returns(self) -> bool {
        match self {
            Self::Dropped => false,
            Self::Returned => true,
            Self::Asserted(_, outer) => outer.returns(),
        }
    }

    fn with(self, value: Expr) -> Stmt {
        match self {
            Self::Asserted(assertion, outer) if outer.returns() => {
                let mut assertion = assertion.clone();
                assertion.set_span(DUMMY_SP);
                unwrapped_mut(&mut assertion).into_iter().zip([value]).for_each(|(to, value)| {
                    *to = operand(value);
                });
                outer.with(assertion)
            }
            Self::Returned => returns(value),
            Self::Dropped | Self::Asserted(..) => effect(value),
        }
    }
}

impl Frame<'_> {
    /// Takes `expr` apart if it holds a jump, and otherwise leaves it alone.
    pub fn split(&mut self, expr: &mut Expr, exit: Exit) -> Option<Vec<Stmt>> {
        if let Expr::Paren(paren) = expr {
            return self.split(&mut paren.expr, exit);
        }
        if let Some(inner) = unwrapped_mut(expr) {
            let mut inner = inner.take();
            let stmts = self.split(&mut inner, Exit::Asserted(expr, &exit));
            *unwrapped_mut(expr)? = inner;
            return stmts;
        }
        match expr {
            Expr::Cond(CondExpr { test, cons, alt, .. }) => {
                self.branches += 1;
                let (then, otherwise) = (self.split(cons, exit), self.split(alt, exit));
                self.branches -= 1;
                if then.is_none() && otherwise.is_none() {
                    return None;
                }
                let then = then.unwrap_or_else(|| vec![exit.with(*cons.take())]);
                let otherwise = otherwise.unwrap_or_else(|| vec![exit.with(*alt.take())]);
                let otherwise = match <[Stmt; 1]>::try_from(otherwise) {
                    Ok([next @ Stmt::If(_)]) if self.branches >= DEEPEST_ELSE => next,
                    Ok([only]) => block(DUMMY_SP, vec![only]),
                    Err(several) => block(DUMMY_SP, several),
                };
                Some(vec![when(*test.take(), then, Some(otherwise))])
            }
            Expr::Bin(BinExpr {
                op: op @ (op!("&&") | op!("||") | op!("??")),
                left,
                right,
                ..
            }) => {
                let rest = self.split(right, exit)?;
                Some(self.short_circuit(*op, *left.take(), rest, exit))
            }
            Expr::Seq(SeqExpr { exprs, .. }) => {
                let mut stmts = self.split(exprs.last_mut()?, exit)?;
                exprs.pop();
                stmts.insert(0, effect(SeqExpr { span: DUMMY_SP, exprs: exprs.take() }.into()));
                Some(stmts)
            }
            _ => {
                let call = match &*expr {
                    Expr::Await(AwaitExpr { arg, .. })
                    | Expr::Yield(YieldExpr { arg: Some(arg), .. }) => peel(arg),
                    call => call,
                };
                let jump = *self.plan.jumps.get(&Invocation::of(call)?.span)?;
                Some(self.jump(expr.take(), jump, exit.returns()))
            }
        }
    }

    fn short_circuit(
        &mut self,
        op: BinaryOp,
        left: Expr,
        rest: Vec<Stmt>,
        exit: Exit,
    ) -> Vec<Stmt> {
        if !exit.returns() && op != op!("??") {
            return vec![when(if op == op!("&&") { left } else { not(left) }, rest, None)];
        }
        let saved = self.temporary("_left");
        let mut left = nameless(left, self.typed);
        if let Some(returned) =
            self.kind.return_type.clone().filter(|_| self.typed && !self.kind.is_async)
            && op != op!("&&")
            && may_be_function(&left)
        {
            // The function takes the types of its parameters from there.
            left = cast(left, *returned.type_ann);
        }
        let save = assign(&saved, left);
        let stops = match op {
            op!("&&") => not(save),
            op!("||") => save,
            _ if exit.returns() => not(is_nullish(save, &saved)),
            _ => return vec![when(is_nullish(save, &saved), rest, None)],
        };
        [when(stops, vec![exit.with(read(&saved))], None)].into_iter().chain(rest).collect()
    }
}

fn may_be_function(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Cond(CondExpr { cons, alt, .. }) => may_be_function(cons) || may_be_function(alt),
        Expr::Bin(BinExpr { op, right, .. }) => op.may_short_circuit() && may_be_function(right),
        other => other.is_arrow() || other.is_fn_expr(),
    }
}
