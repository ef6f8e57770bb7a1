//! The casts and checks around values.

use std::ops::RangeInclusive;

use swc_ecma_ast::*;

use super::build::*;
use crate::{
    analysis::{Arguments, FirstArguments, Loop, Typing},
    rewrite::{build::*, exit::Exit},
    syntax::{
        call::Invocation,
        function::FunctionView,
        generated::{is_generated, unchecked},
        is_anonymous_definition,
        tail::{Tail, tail},
    },
};

/// The types of one function, if its output is checked.
#[derive(Default)]
pub struct Types<'a> {
    pub(super) is_checked: bool,
    pub(super) typing: Option<&'a Typing>,
    pub(super) return_type: Option<TsType>,
    pub(super) suspends: bool,
    /// How many arguments a call may pass, if each of them has a carrier with its type.
    pub(super) carried_counts: Option<RangeInclusive<usize>>,
}

impl<'a> Types<'a> {
    pub fn of(plan: &'a Loop, function: &FunctionView) -> Self {
        let is_required = |param: &&Pat| match param {
            Pat::Ident(name) => !name.optional,
            Pat::Array(ArrayPat { optional, .. }) | Pat::Object(ObjectPat { optional, .. }) => {
                !optional
            }
            _ => false,
        };
        let params = &function.params;
        let least = params.iter().rposition(is_required).map_or(0, |last| last + 1);
        let most = if params.last().is_some_and(|last| last.is_rest()) {
            usize::MAX
        } else {
            params.len()
        };
        let has_typed_carriers =
            plan.typing.as_ref().is_some_and(|typing| typing.has_one_signature)
                && plan.carried.arguments == Arguments::Unused
                && plan.carried.first_arguments != FirstArguments::Bound;
        let return_type = function.return_type.filter(|_| plan.typing.is_some());
        Self {
            is_checked: plan.typing.is_some(),
            typing: plan.typing.as_ref(),
            return_type: return_type.map(|annotation| *annotation.type_ann.clone()),
            suspends: function.is_async || function.is_generator,
            carried_counts: has_typed_carriers.then_some(least..=most),
        }
    }

    /// For the code around functions.
    pub fn of_file(is_checked: bool) -> Self {
        Self { is_checked, ..Self::default() }
    }

    pub(super) fn only(&self, ty: impl FnOnce() -> TsType) -> Option<TsType> {
        self.is_checked.then(ty)
    }

    /// `expr as any`
    pub fn as_any(&self, expr: Expr) -> Expr {
        if self.is_checked { cast(expr, any()) } else { expr }
    }

    /// `expr as never`, which suits any return type and adds nothing to an inferred one.
    pub fn as_never(&self, expr: Expr) -> Expr {
        if self.is_checked { cast(expr, never()) } else { expr }
    }

    /// `(expr as any)`, ready for a call or a property access.
    pub fn untyped(&self, expr: Expr) -> Expr {
        if self.is_checked { paren(cast(expr, any())) } else { expr }
    }

    pub fn non_null(&self, expr: Expr) -> Expr {
        if self.is_checked { non_null(expr) } else { expr }
    }

    /// `(0, value)` if assigning `value` would give it a name. tsc accepts only `void 0` there.
    pub fn nameless(&self, value: Expr) -> Expr {
        let nothing = if self.is_checked { undefined() } else { number(0) };
        if is_anonymous_definition(&value) { paren(sequence(vec![nothing, value])) } else { value }
    }

    /// `carrier = value`, checked as the argument was if it is the user's.
    pub fn carry(&self, carrier: &Ident, has_default: bool, value: Expr) -> Expr {
        let elements = value.as_array().map_or(&[][..], |rest| &rest.elems);
        let is_users =
            !is_generated(&value) || elements.iter().flatten().any(|e| !is_generated(&e.expr));
        let value = self.nameless(value);
        match (self.is_checked && is_users, has_default) {
            (true, true) => assign_as(read(carrier), or_undefined(type_of(carrier)), value),
            (true, false) => assign_as(read(carrier), type_of(carrier), value),
            // `_args[0]` is `any` already.
            (false, _) if value.is_member() => assign(carrier, value),
            (false, _) => assign(carrier, self.as_any(value)),
        }
    }

    /// `void name`, where the user's code read a name that the output has no use for.
    pub fn mention(&self, name: Expr) -> Option<Expr> {
        (self.is_checked && !is_generated(&name)).then(|| unary(op!("void"), name))
    }

    /// Whether splitting `expr` into statements would change what tsc makes of it.
    pub fn must_stay_whole(&self, expr: &Expr, exit: Exit) -> bool {
        match tail(expr) {
            _ if !self.is_checked || expr.is_paren() => false,
            // `a.ok ?? f(a.rest)` narrows `a`, and `(n ? f() : null) as T` asserts both arms as one.
            Tail::ShortCircuit { .. } | Tail::Wrapped(_) => true,
            _ if exit == Exit::Dropped || !self.infers_result() => false,
            // tsc can infer a result past `return f()`. Any other way to return the call makes it `any`.
            Tail::Leaf { operand, .. } => {
                Invocation::of(operand).is_none_or(|call| !call.callee.is_ident())
            }
            Tail::Conditional { .. } | Tail::Sequence { .. } => true,
            Tail::Void(_) => false,
        }
    }

    fn infers_result(&self) -> bool {
        self.return_type.is_none() && self.typing.is_some_and(|typing| !typing.is_contextual)
    }

    /// `value` where the call stood, with a type that leaves the expression around it as it was.
    pub fn in_place_of_call(&self, value: Expr, is_asserted: bool) -> Expr {
        cast(value, if is_asserted || self.infers_result() { any() } else { never() })
    }

    /// The type that a `return` is checked against, if it can be written elsewhere.
    fn result_type(&self) -> Option<TsType> {
        match self.return_type.as_ref().filter(|_| !self.suspends)? {
            TsType::TsTypePredicate(predicate) => {
                Some(named(if predicate.asserts { "void" } else { "boolean" }))
            }
            ty => Some(ty.clone()),
        }
    }

    /// Whether a result is checked in a variable as well as in a `return`.
    pub fn can_hold_result(&self) -> bool {
        self.result_type().is_some() || self.infers_result()
    }

    /// `(variable as Result) = value`
    pub fn hold_result(&self, variable: Expr, value: Expr) -> Expr {
        let value = if value.is_seq() { paren(value) } else { value };
        match self.result_type() {
            Some(ty) => assign_as(variable, ty, value),
            None => assign_as(variable, any(), value),
        }
    }

    /// A contextual return type does not reach into the step, which would widen its literals.
    pub fn result_of_steps(&self, result: Expr) -> Expr {
        let is_contextual = self.return_type.is_none() && !self.infers_result();
        if is_contextual { self.as_any(result) } else { result }
    }

    /// `return;`, in a way that suits any return type.
    pub fn return_nothing(&self) -> Stmt {
        returns(self.is_checked.then(|| cast(undefined(), never())))
    }

    /// After `f(); break;` has become a jump, tsc must still think that the `break` can be reached.
    pub fn jump(&self, jump: Stmt, exit: Exit) -> Stmt {
        if self.is_checked && exit == Exit::Dropped {
            when(number(1), vec![jump], None)
        } else {
            jump
        }
    }

    /// Statements that only repeat what tsc checks elsewhere, with fewer types.
    pub fn unchecked(&self, stmts: Vec<Stmt>) -> Vec<Stmt> {
        stmts.into_iter().map(|stmt| if self.is_checked { unchecked(stmt) } else { stmt }).collect()
    }

    /// `name = void 0`, in a way that tsc does not count as a write.
    pub fn clear(&self, name: &Ident) -> Expr {
        if self.is_checked {
            assign_as(read(name), any(), undefined())
        } else {
            assign(name, undefined())
        }
    }

    /// What follows a body that may reach its end. tsc may know better, as after a full `switch`.
    pub fn way_out(&self) -> Stmt {
        match self.typing {
            None => breaks(),
            // A declared result wants at least one `return`.
            Some(typing) if self.return_type.is_some() && !typing.has_result => {
                unchecked(self.return_nothing())
            }
            Some(_) => unchecked(breaks()),
        }
    }
}
