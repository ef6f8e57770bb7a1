//! Arguments that only a call can check: those of an overloaded or generic function or of another
//! object's method, and too few or too many. The call stays, with a callee that has the function's
//! type and only gathers the arguments.
//!
//! `f(a, b)` becomes `_args = (0 ? f : (function () { return arguments; }) as never)(a, b)`.

use swc_common::{EqIgnoreSpan, Spanned, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::build::*;
use crate::{
    analysis::{Arguments, FirstArguments},
    rewrite::{
        build::*,
        jump::{Exit, Jumping},
        rounds::Rounds,
    },
    syntax::{
        call::{self, Invocation, Passed, Via, callee_mut, member_mut},
        generated::{as_replaced_expr, replace_expr},
        member_name, peel,
        tail::Resumed,
    },
};

pub struct CheckedCall {
    via: Via,
    /// The number of the function's arguments, if it is known.
    count: Option<usize>,
    is_returned: bool,
}

impl CheckedCall {
    /// Nothing if assigning each argument to its carrier checks as much.
    pub fn prepare(
        rounds: &Rounds,
        call: &mut Expr,
        via: Via,
        exit: Exit,
        resumed: Resumed,
    ) -> Option<Self> {
        let has_one_signature = rounds.types.typing?.has_one_signature;
        let invocation = Invocation::of(call)?;
        let listed = invocation
            .listed_arguments(via)
            .filter(|all| all.iter().all(|arg| arg.spread.is_none()));
        let count = listed.map(|all| all.len());
        let most = if rounds.has_rest { usize::MAX } else { rounds.slots.len() };
        let carried = &rounds.plan.carried;
        let fills_slots = count
            .is_some_and(|count| (rounds.types.required..=most).contains(&count))
            && carried.arguments == Arguments::Unused
            && carried.first_arguments != FirstArguments::Bound;
        if has_one_signature && fills_slots && via == Via::Direct && is_plain(call) {
            return None;
        }
        assert_narrowed(call);
        Some(Self { via, count, is_returned: exit == Exit::Returned && resumed == Resumed::No })
    }

    /// Puts the gatherer in the place of `f` or `a.m`, once `a` is in `_object`.
    pub fn redirect(&self, rounds: &Rounds, function: &mut Expr) {
        let (span, object_name) = (function.span(), rounds.name("_object"));
        let typed = match member_mut(function) {
            None => function.take(),
            Some((MemberExpr { obj, prop, .. }, is_optional)) => {
                // As a method, it gets its `this` checked and its `?.` into the result's type.
                if let (Via::Direct, Some(name)) = (self.via, member_name(prop)) {
                    let stand_in = with_type_of(read(&object_name), object(name, gatherer()));
                    **obj = replace_expr(obj.span(), stand_in);
                    return;
                }
                let object = read(&object_name);
                member(if is_optional { non_null(object) } else { object }, prop.clone())
            }
        };
        *function = replace_expr(span, with_type_of(typed, gatherer()));
    }

    /// Saves the first argument of `call` or `apply` where it stands.
    pub fn save_receiver(rounds: &mut Rounds, receiver: &mut Expr) {
        let (span, name) = (receiver.span(), rounds.receiver());
        *receiver =
            replace_expr(span, assign_as(&name, any(), rounds.types.nameless(receiver.take())));
    }

    /// Makes the call, and gives the arguments that it gathered.
    pub fn evaluate(self, jumping: &mut Jumping, call: Expr) -> Passed {
        let all = jumping.rounds.extra_carrier("_args");
        let rounds = &*jumping.rounds;
        let count = self.count.filter(|_| rounds.plan.carried.arguments == Arguments::Unused);
        let has_reader =
            count.is_none_or(|count| rounds.slots.iter().take(count).any(|slot| !slot.is_shared));
        jumping.run(match self.is_returned {
            true => rounds.types.hold_result(&all, call),
            false => assign(&all, call),
        });
        if !has_reader {
            jumping.run(unary(op!("void"), read(&all)));
        }
        let element = |position| index(read(&all), number(position)).into();
        count.map_or(Passed::ArrayLike(read(&all)), |count| {
            Passed::List((0..count).map(element).collect())
        })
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
