//! Arguments that only a call can check: those of an overloaded or generic function or of another
//! object's method, and too few or too many. The call stays, with a callee that has the function's
//! type and only gathers the arguments.
//!
//! `f(a, b)` becomes `_args = (0 ? f : (function () { return arguments; }) as never)(a, b)`.

use swc_common::{Spanned, util::take::Take};
use swc_ecma_ast::*;

use super::{build::*, types::Types};
use crate::{
    rewrite::{build::*, exit::Exit},
    syntax::{
        call::{Invocation, Via},
        generated::{as_replaced_expr, replace_expr},
        tail::Resumed,
    },
};

pub struct CheckedCall {
    /// The number of the function's arguments, if it is known.
    pub count: Option<usize>,
    is_returned: bool,
}

impl CheckedCall {
    /// Nothing if assigning each argument to its carrier checks as much.
    pub fn prepare(
        types: &Types,
        call: &mut Expr,
        via: Via,
        exit: Exit,
        resumed: Resumed,
    ) -> Option<Self> {
        types.typing?;
        let invocation = Invocation::of(call)?;
        let listed = invocation
            .listed_arguments(via)
            .filter(|all| all.iter().all(|arg| arg.spread.is_none()));
        let count = listed.map(|all| all.len());
        let counts = types.carried_counts.as_ref();
        let fits_carriers =
            counts.zip(count).is_some_and(|(counts, count)| counts.contains(&count));
        if fits_carriers && via == Via::Direct && is_plain(call) {
            return None;
        }
        types.assert_narrowed(call);
        Some(Self { count, is_returned: exit == Exit::Returned && resumed == Resumed::No })
    }

    /// Saves the first argument of `call` or `apply` where it stands.
    pub fn save_receiver(types: &Types, name: &Ident, receiver: &mut Expr) {
        *receiver = replace_expr(
            receiver.span(),
            assign_as(read(name), any(), types.nameless(receiver.take())),
        );
    }

    /// `all = call`, where the result is checked as the call's was.
    pub fn gather(&self, types: &Types, all: &Ident, call: Expr) -> Expr {
        if self.is_returned { types.hold_result(read(all), call) } else { assign(all, call) }
    }
}

/// `f(…)` or `this.m(…)`, with no type syntax that gives the callee another type.
fn is_plain(call: &Expr) -> bool {
    let Expr::Call(CallExpr { callee: Callee::Expr(callee), type_args: None, .. }) = call else {
        return false;
    };
    // `this` may have been replaced by now.
    let is_this =
        |object: &Expr| object.is_this() || as_replaced_expr(object).is_some_and(Expr::is_ident);
    callee.is_ident() || callee.as_member().is_some_and(|method| is_this(&method.obj))
}
