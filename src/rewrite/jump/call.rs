//! Turns one self call into the steps of a jump, in the order of a call: receiver, callee, arguments.
//!
//! With a guard, `return this.next.m(a)` becomes
//!
//! ```js
//! _receiver = this.next; _callee = _receiver.m; _x = a;
//! if (/* _callee is another function */) { return /* _callee, called on _receiver with _x */; }
//! _again = true; continue _function;
//! ```

use swc_common::{Spanned, util::take::Take};
use swc_ecma_ast::*;

use super::steps::Step;
use crate::{
    analysis::{Jump, Receiver},
    rewrite::{build::*, exit::Exit, guard, rounds::Rounds, typescript::CheckedCall},
    syntax::{
        call::{
            Invocation, Passed, Via, callee_mut, detached, first_argument_mut, member_mut,
            take_arguments,
        },
        is_constant, peel, peel_mut,
        tail::{Resumed, Tail, tail_mut},
    },
};

/// A jump that is being built.
pub struct Jumping<'r, 'a> {
    pub rounds: &'r mut Rounds<'a>,
    pub steps: Vec<Step>,
    resumed: Resumed,
    is_guarded: bool,
    /// `_receiver` holds the receiver of the call.
    has_receiver: bool,
    /// Present if tsc is to check the arguments as those of a call, not one by one.
    pub checked: Option<CheckedCall>,
}

impl Rounds<'_> {
    /// `expr` is a planned call, or waits for one.
    pub(super) fn jump(&mut self, mut expr: Expr, exit: Exit) -> Vec<Step> {
        let Tail::Leaf { operand, resumed } = tail_mut(&mut expr) else {
            unreachable!("it is a call")
        };
        let mut call = peel_mut(operand).take();
        let span = Invocation::of(&call).expect("it is a call").span;
        self.pending.remove(&span);
        let Jump { via, guarded: is_guarded, .. } = self.plan.jumps[&span];

        let checked = CheckedCall::prepare(&self.types, &mut call, via, exit, resumed);
        let steps = Vec::new();
        let mut jumping =
            Jumping { rounds: self, steps, resumed, is_guarded, has_receiver: false, checked };
        jumping.build(call, via);
        jumping.steps
    }
}

impl Jumping<'_, '_> {
    fn build(&mut self, mut call: Expr, via: Via) {
        let (callee, is_optional) = callee_mut(&mut call);
        if via == Via::Direct {
            self.function(peel_mut(callee), is_optional, via);
        } else {
            self.function_and_method(peel_mut(callee), is_optional, via);
            if let Some(receiver) = first_argument_mut(&mut call) {
                self.explicit_receiver(receiver);
            }
        }
        let mut passed = match self.checked.take() {
            Some(checked) => self.gather(&checked, call),
            None => take_arguments(&mut call, via),
        };
        if self.is_guarded {
            passed = self.spill(passed);
            self.guard(passed.clone());
        }
        self.store(passed);
        self.implicits();
    }

    pub fn run(&mut self, expr: Expr) {
        self.steps.push(Step::Do(expr));
    }

    /// Evaluates `f.call` or `f.apply`.
    fn function_and_method(&mut self, callee: &mut Expr, is_optional: bool, via: Via) {
        let (method, function_is_optional) = member_mut(callee).expect("the method is a member");
        self.function(peel_mut(&mut method.obj), function_is_optional, via);
        if self.is_guarded {
            // A callee that is no function fails here, before the arguments run.
            let method = member(read(&self.rounds.temporary("_callee")), method.prop.clone());
            match is_optional {
                true => self.keep("_left", method, true),
                false => self.run(method),
            }
        }
    }

    /// Evaluates `f` or `a.m`, as far as anyone could tell.
    fn function(&mut self, function: &mut Expr, is_optional: bool, via: Via) {
        let is_received = self.is_guarded || self.rounds.plan.carried.receiver.varies();
        let value = match member_mut(function) {
            None => detached(function).clone(),
            Some((MemberExpr { obj, prop, .. }, object_is_optional)) => {
                let hollow = Invalid { span: obj.span() }.into();
                let mut object = self.unchained(std::mem::replace(obj, hollow));
                if self.checked.is_some() {
                    object = assign(
                        &self.rounds.temporary("_object"),
                        self.rounds.types.nameless(object),
                    );
                }
                self.has_receiver = via == Via::Direct && is_received;
                if self.has_receiver || object_is_optional {
                    object = self.save_receiver(object, object_is_optional);
                } else if self.checked.is_some() {
                    object = self.rounds.types.untyped(object);
                }
                member(object, prop.clone())
            }
        };
        if self.checked.is_some() {
            self.rounds.types.put_in_place_of(
                function,
                &self.rounds.name("_object"),
                via,
                gatherer(),
            );
        }
        if self.is_guarded {
            self.keep("_callee", value, is_optional);
        } else if !value.is_ident() {
            // Reading a private method checks that the receiver has it.
            self.run(value);
        }
    }

    /// Turns each `?.` in `a?.b.c` into a test, and returns what is left to evaluate.
    fn unchained(&mut self, link: Expr) -> Expr {
        match link {
            Expr::TsNonNull(TsNonNullExpr { expr, .. })
                if peel(&expr).is_opt_chain() && !expr.is_paren() =>
            {
                let inner = self.unchained(*expr);
                self.rounds.types.non_null(inner)
            }
            Expr::OptChain(OptChainExpr { optional, base, .. }) => match *base {
                OptChainBase::Member(MemberExpr { obj, prop, .. }) => {
                    let mut object = self.unchained(*obj);
                    if optional {
                        let link = self.rounds.temporary("_object");
                        self.keep("_object", self.rounds.types.nameless(object), true);
                        object = read(&link);
                    }
                    member(object, prop)
                }
                OptChainBase::Call(OptCall { callee, args, type_args, .. }) => {
                    let callee = Callee::Expr(self.unchained(*callee).into());
                    CallExpr { callee, args, type_args, ..Default::default() }.into()
                }
                #[cfg(swc_ast_unknown)]
                _ => unreachable!("a file with unknown syntax has no plans"),
            },
            other => other,
        }
    }

    /// Gives what reads the receiver again.
    fn save_receiver(&mut self, object: Expr, is_optional: bool) -> Expr {
        let receiver = self.rounds.receiver();
        let types = &self.rounds.types;
        let (object, again) =
            (types.as_any(types.nameless(object)), types.untyped(read(&receiver)));
        self.assign_unless_nullish(&receiver, object, is_optional);
        again
    }

    fn keep(&mut self, stem: &'static str, value: Expr, is_optional: bool) {
        let name = self.rounds.temporary(stem);
        self.assign_unless_nullish(&name, value, is_optional);
    }

    fn assign_unless_nullish(&mut self, name: &Ident, value: Expr, is_optional: bool) {
        if !is_optional {
            return self.run(assign(name, value));
        }
        // `yield* undefined` throws.
        let nothing = (self.resumed == Resumed::Delegated).then(|| self.resume(undefined()));
        self.steps
            .push(Step::LeaveIf { test: is_nullish(assign(name, value), name), value: nothing });
    }

    /// Evaluates the first argument of `call` or `apply`.
    fn explicit_receiver(&mut self, receiver: &mut Expr) {
        self.has_receiver = self.is_guarded || self.rounds.plan.carried.receiver.varies();
        // In an arrow, `this` can throw: a constructor has none before `super()`.
        let is_own_this = peel(receiver).is_this() && !self.rounds.is_arrow;
        match (&self.checked, self.has_receiver) {
            (Some(_), true) => {
                let name = self.rounds.receiver();
                CheckedCall::save_receiver(&self.rounds.types, &name, receiver);
            }
            (Some(_), false) => {}
            (None, true) => _ = self.save_receiver(receiver.take(), false),
            (None, false) if is_constant(receiver) || is_own_this => {}
            (None, false) => self.run(receiver.take()),
        }
    }

    fn guard(&mut self, passed: Passed) {
        let callee = self.rounds.temporary("_callee");
        let receiver = self.has_receiver.then(|| read(&self.rounds.receiver()));
        let itself = self.rounds.capture.as_ref().expect("a guarded plan has a capture");
        let test = guard::is_another(&callee, itself);
        let other = guard::call_another(&self.rounds.types, &callee, receiver, passed);
        self.steps.push(Step::LeaveIf { test, value: Some(self.resume(other)) });
    }

    /// `value`, with what stood before the call.
    fn resume(&self, value: Expr) -> Expr {
        match self.resumed {
            Resumed::No => value,
            Resumed::Awaited => awaits(self.rounds.types.untyped(value)),
            Resumed::Delegated => delegate(self.rounds.types.untyped(value)),
        }
    }

    /// Sets the `this` and the `new.target` of the next round.
    fn implicits(&mut self) {
        let rounds = &*self.rounds;
        let (carried, receiver) = (&rounds.plan.carried, rounds.name("_receiver"));
        let next = match (carried.receiver, self.has_receiver) {
            (Receiver::Unused | Receiver::Same, _) | (Receiver::Varies, true) => None,
            (Receiver::Varies, false) => Some(rounds.types.as_any(undefined())),
            (Receiver::VariesBoxed, true) => {
                Some(call_method(this_reader(rounds.types.any_this()), "call", read(&receiver), []))
            }
            (Receiver::VariesBoxed, false) => Some(call(this_reader(rounds.types.any_this()), [])),
        };
        self.steps.extend(next.map(|next| Step::Do(assign(&receiver, next))));
        if !carried.new_target_uses.is_empty() {
            let target = assign(&rounds.name("_nextTarget"), rounds.types.as_any(undefined()));
            self.steps.push(Step::Do(target));
        }
    }
}
