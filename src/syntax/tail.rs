//! Tail position within an expression. The analysis and the rewrite both read it from here.

use swc_ecma_ast::*;

use super::{unwrapped, unwrapped_mut};

/// Which parts of an expression give its value. `E` is `&Expr` or `&mut Expr`.
pub enum Tail<E> {
    /// `(inner)` or `inner as T`
    Wrapped(E),
    /// `test ? then : otherwise`
    Conditional { test: E, then: E, otherwise: E },
    /// `left && right`, `left || right` or `left ?? right`
    ShortCircuit { op: BinaryOp, left: E, right: E },
    /// `first, last`
    Sequence { first: Vec<E>, last: E },
    /// `void inner`, which gives no value of `inner`, but has nothing left to do after it.
    Void(E),
    /// None: the value is what `operand` gives, once the function is resumed with it.
    Leaf { operand: E, resumed: Resumed },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resumed {
    No,
    /// `await operand`
    Awaited,
    /// `yield* operand`
    Delegated,
}

macro_rules! tail {
    ($expr:ident, $unwrapped:ident, $($mutable:tt)?) => {{
        if unwrapped($expr).is_some() {
            return Tail::Wrapped($unwrapped($expr).expect("it was there just now"));
        }
        let short_circuits = $expr.as_bin().is_some_and(|binary| binary.op.may_short_circuit());
        let delegates = $expr.as_yield_expr().is_some_and(|it| it.delegate && it.arg.is_some());
        let voids = $expr.as_unary().is_some_and(|unary| unary.op == op!("void"));
        match (short_circuits, delegates, voids, $expr) {
            (.., Expr::Cond(CondExpr { test, cons, alt, .. })) => {
                Tail::Conditional { test, then: cons, otherwise: alt }
            }
            (true, .., Expr::Bin(BinExpr { op, left, right, .. })) => {
                Tail::ShortCircuit { op: *op, left, right }
            }
            (.., Expr::Seq(SeqExpr { exprs, .. })) => {
                let mut first: Vec<_> = exprs.into_iter().map(|each| &$($mutable)? **each).collect();
                Tail::Sequence { last: first.pop().expect("a sequence is not empty"), first }
            }
            (.., true, Expr::Unary(UnaryExpr { arg, .. })) => Tail::Void(arg),
            (.., Expr::Await(AwaitExpr { arg, .. })) => {
                Tail::Leaf { operand: arg, resumed: Resumed::Awaited }
            }
            (_, true, _, Expr::Yield(YieldExpr { arg, .. })) => {
                let operand = arg.into_iter().next().expect("it was there just now");
                Tail::Leaf { operand, resumed: Resumed::Delegated }
            }
            (.., operand) => Tail::Leaf { operand, resumed: Resumed::No },
        }
    }};
}

pub fn tail(expr: &Expr) -> Tail<&Expr> {
    tail!(expr, unwrapped,)
}

pub fn tail_mut(expr: &mut Expr) -> Tail<&mut Expr> {
    tail!(expr, unwrapped_mut, mut)
}
