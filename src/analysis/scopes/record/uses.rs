//! Records calls, and the uses of `this`, `arguments` and their like.

use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{OpenFunction, Recorder, SpecialName};
use crate::{
    analysis::{
        outline::receivers::Kinship,
        scopes::facts::{Callee, Facts, Implicit, Role, SelfCall},
        scopes::log::Access,
        scopes::{methods, site::Site},
    },
    syntax::{
        call::{Invocation, Via, detached, member, property_name},
        is_name, peel,
    },
};

impl Recorder<'_> {
    /// The facts of the candidate that binds `this` and its like here.
    pub(super) fn owner(&mut self) -> Option<&mut Facts> {
        let owner = self.current().owner;
        self.open[owner].candidate.map(|index| &mut self.facts[index])
    }

    pub(super) fn implicit(
        &mut self,
        span: Span,
        needs_its_keyword: bool,
        select: fn(&mut Facts) -> &mut Implicit,
    ) {
        let current = *self.current();
        let owner = self.open[current.owner];
        let keeper = self.open.get(current.owner + 1).map(|arrow| arrow.span);
        let Some(implicit) = self.owner().map(select) else { return };
        implicit.uses.push(span);
        implicit.keepers.extend(keeper);
        implicit.in_parameters |= owner.in_parameters;
        implicit.needs_its_keyword |=
            needs_its_keyword || current.with.is_some() || span.is_dummy();
    }

    pub(super) fn arguments(&mut self, span: Span) {
        let owner = self.current().owner;
        self.log.scopes[self.open[owner].id].aliased = true;
        let exposed = self.contained != span.lo;
        self.implicit(span, true, |facts| &mut facts.arguments);
        if let Some(facts) = self.owner() {
            facts.callee_exposed |= exposed;
        }
    }

    pub(super) fn contain(&mut self, expr: &Expr) {
        self.contained = peel(expr).span().lo;
        self.visit_expr(expr);
    }

    pub(super) fn call(&mut self, expr: &Expr, call: Invocation) {
        if is_name(call.callee, SpecialName::Eval.spelling()) {
            self.log.scopes[self.scope].eval = Some(call.span);
        }
        let current = *self.current();
        if current.in_candidate && !call.span.is_dummy() {
            self.possible_self_call(&call);
        }
        if member(call.callee).is_some_and(|callee| is_name(&callee.obj, "arguments"))
            && let Some(facts) = self.owner()
        {
            facts.callee_exposed = true;
        }
        match (call.functions().last(), call.args) {
            (Some((_, Via::Apply)), Some([receiver, list])) => {
                self.visit_expr(call.callee);
                receiver.visit_with(self);
                self.contain(&list.expr);
            }
            _ => expr.visit_children_with(self),
        }
    }

    fn possible_self_call(&mut self, call: &Invocation) {
        for (function, via) in call.functions() {
            if self.possible_use(function, call.span, Role::Callee, via, || Site::of(call, via)) {
                return;
            }
        }
        if let Some(callback) = call.iterated_callback() {
            self.possible_use(callback, call.span, Role::Callback, Via::Direct, Site::default);
        }
    }

    /// Records that `function` may be a candidate around it. True if it is a property that may.
    pub(super) fn possible_use(
        &mut self,
        function: &Expr,
        span: Span,
        role: Role,
        via: Via,
        site: impl Fn() -> Site,
    ) -> bool {
        let current = *self.current();
        let self_call = |callee, nested_in, kinship| SelfCall {
            span,
            function: function.span(),
            role,
            via,
            callee,
            site: site(),
            nested_in,
            kinship,
            opt_out: None,
        };
        if let Expr::Ident(name) = function {
            if self.callable_names.contains(&name.sym) && name.sym != "arguments" {
                let call = self_call(Callee::Certain, Some(current.span), Kinship::Own);
                self.access(name, Access::Call(Box::new(call)));
            }
            return false;
        }
        let Some(member) = member(detached(function)) else { return false };
        let Some(place) = self.nearest_namesake(member) else { return false };
        let index = self.open[place].candidate.expect("only candidates are listed by name");
        let Some(callee) = methods::callee(&self.candidates[index].definition, member, via) else {
            return false;
        };
        let nested_in = (current.candidate != Some(index)).then_some(current.span);
        let is_own = callee == Callee::Certain
            || (peel(&member.obj).is_this() && self.open[place].owner == place);
        let call =
            self_call(callee, nested_in, if is_own { Kinship::Own } else { Kinship::Unknown });
        match current.owner > place {
            true => self.facts[index].other_uses.push(call),
            false => self.facts[index].add(call),
        }
        true
    }

    /// The place in `open` of the candidate that `a.m` may be.
    fn nearest_namesake(&self, member: &MemberExpr) -> Option<usize> {
        // In `const m = () => this.m()`, `this` is not the arrow's.
        let may_be_it = |&&place: &&usize| {
            let OpenFunction { owner, candidate, .. } = self.open[place];
            let is_property =
                candidate.is_some_and(|it| self.candidates[it].definition.key.is_some());
            owner == place || is_property || !peel(&member.obj).is_this()
        };
        self.open_by_name.get(property_name(&member.prop)?)?.iter().rfind(may_be_it).copied()
    }
}
