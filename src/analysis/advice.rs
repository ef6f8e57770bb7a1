//! What a report says beyond the fate of each call: whether the stack is bounded, and which marker
//! would bound it.

use rustc_hash::FxHashSet;

use super::{
    decide::{Decision, Fate, Recursion},
    discover::tags::MarkerKind,
    outline::receivers::Kinship,
    scopes::facts::{Callee, Role, SelfCall},
};

#[derive(Clone, Copy, Default)]
pub struct Advice {
    /// No recursion of the function still takes stack.
    pub is_bounded: bool,
    /// Each of its self calls may well go to another function of that name.
    pub may_only_delegate: bool,
    /// A marker that would be accepted, and would take every self call off the stack.
    pub marker: Option<MarkerKind>,
}

impl Recursion<'_> {
    pub fn advise(&self, decision: &Decision, is_opted_out: bool) -> Advice {
        let uses = || self.facts.uses();
        let passes_itself = uses().any(|call| call.role == Role::Callback);
        let deferred: FxHashSet<_> = (uses().filter(|call| call.nested_in.is_some()))
            .filter(|call| self.file.outline().is_deferred(call.function.hi))
            .map(|call| call.span)
            .collect();
        let is_bounded = decision
            .calls
            .iter()
            .all(|(call, fate)| fate.reason().is_none() || deferred.contains(call));
        let is_marked = !self.candidate.markers.is_empty();
        // `function lazy() { lazy = load(); return lazy(); }` calls what has replaced it.
        let is_replaced = |call: &SelfCall| matches!(call.callee, Callee::Reassigned(Some(write)) if self.function.span.contains(write));
        let may_only_delegate =
            !is_marked && uses().all(|call| call.kinship > Kinship::Likely || is_replaced(call));

        let is_accepted = |&marker: &MarkerKind| {
            let decision = self.decide(Some(marker));
            decision.plan.is_some() && decision.is_whole()
        };
        let markers = (!passes_itself).then_some(MarkerKind::Tailrec).into_iter();
        let is_suspended = decision.calls.iter().any(|(_, fate)| matches!(fate, Fate::Suspended));
        let needs_one = !is_bounded || (passes_itself && !is_suspended);
        let is_wanted = needs_one && !may_only_delegate && !is_opted_out;
        let marker = markers.chain([MarkerKind::Stacksafe]).filter(|_| is_wanted).find(is_accepted);
        Advice { is_bounded, may_only_delegate, marker }
    }
}
