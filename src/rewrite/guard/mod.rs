//! A guard lets a jump happen only if the callee is this very closure. This file has the check;
//! `capture` puts the closure in a variable, at the place that `sites` finds.

mod capture;
mod items;
mod sites;

pub use items::Item;
pub use sites::CaptureSites;
use swc_ecma_ast::*;

use super::{build::*, typescript::Types};
use crate::syntax::call::Passed;

/// `typeof _self !== "function" || _callee !== _self`
///
/// A copy of the function's text has no `_self` beside it, and then recurses as it was written.
pub fn is_another(callee: &Ident, itself: &Ident) -> Expr {
    let is_alone = binary(unary(op!("typeof"), read(itself)), op!("!=="), string("function"));
    binary(is_alone, op!("||"), binary(read(callee), op!("!=="), read(itself)))
}

/// `"".charAt.call.call(_callee, _receiver, _x)`. `_callee.call(…)` would ask the callee for `call`,
/// which the original never did, so that comes from a built-in that no variable can hide.
pub fn call_another(types: &Types, callee: &Ident, receiver: Option<Expr>, passed: Passed) -> Expr {
    let through = |method, receiver: Option<Expr>, args: Vec<ExprOrSpread>| {
        let builtin = property(types.untyped(property(string(""), "charAt")), method);
        let args = [receiver.unwrap_or_else(undefined).into()].into_iter().chain(args);
        call_method(builtin, "call", read(callee), args)
    };
    match passed {
        Passed::List(args) if receiver.is_none() => call(read(callee), args),
        Passed::List(args) => through("call", receiver, args),
        Passed::ArrayLike(list) => through("apply", receiver, vec![list.into()]),
        Passed::Template(_) => unreachable!("a guard has the arguments in variables"),
    }
}
