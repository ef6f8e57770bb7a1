//! Arguments that only a call can check: those of an overloaded or generic function or of another
//! object's method, and too few or too many. The call stays, with a callee that has the function's
//! type and only gathers the arguments.
//!
//! `f(a, b)` becomes `_args = (0 ? f : (function () { return arguments; }) as never)(a, b)`.

use swc_common::{EqIgnoreSpan, Spanned, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::{build::*, types::Types};
use crate::{
    rewrite::{build::*, exit::Exit},
    syntax::{
        call::{self, Invocation, Via, callee_mut, member_mut},
        generated::{as_replaced_expr, replace_expr},
        member_name, peel,
        tail::Resumed,
    },
};

pub struct CheckedCall {
    via: Via,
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
        assert_narrowed(call);
        Some(Self { via, count, is_returned: exit == Exit::Returned && resumed == Resumed::No })
    }

    /// Puts the gatherer in the place of `f` or `a.m`, once `a` is in the variable `object_name`.
    pub fn redirect(&self, object_name: &Ident, function: &mut Expr) {
        let span = function.span();
        let typed = match member_mut(function) {
            None => function.take(),
            Some((MemberExpr { obj, prop, .. }, is_optional)) => {
                // As a method, it gets its `this` checked and its `?.` into the result's type.
                if let (Via::Direct, Some(name)) = (self.via, member_name(prop)) {
                    let stand_in = with_type_of(read(object_name), object(name, gatherer()));
                    **obj = replace_expr(obj.span(), stand_in);
                    return;
                }
                let object = read(object_name);
                member(if is_optional { non_null(object) } else { object }, prop.clone())
            }
        };
        *function = replace_expr(span, with_type_of(typed, gatherer()));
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

/// In `a.b?.m(a.b.c)` the `?.` tells tsc that `a.b` is there. The jump tests a variable, so the
/// argument becomes `a.b!.c`.
fn assert_narrowed(call: &mut Expr) {
    let mut tested = Vec::new();
    let mut link = peel(callee_mut(call).0);
    while let (Expr::OptChain(chain), Some(member)) = (link, call::member(link)) {
        link = peel(&member.obj);
        tested.extend(chain.optional.then(|| link.clone()));
    }
    if let Some(args) = call.as_mut_opt_chain().and_then(|chain| chain.base.as_mut_call()) {
        args.args.visit_mut_with(&mut Asserter(tested));
    }
}

struct Asserter(Vec<Expr>);

impl VisitMut for Asserter {
    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        let is_tested = self.0.iter().any(|tested| tested.eq_ignore_span(expr));
        if is_tested && !expr.span().is_dummy() {
            *expr = replace_expr(expr.span(), non_null(expr.take()));
        } else {
            expr.visit_mut_children_with(self);
        }
    }
}
