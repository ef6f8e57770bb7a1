//! The contract, applied to one function: a plan, and a reason for each call that stays.

use swc_common::{Span, Spanned};
use swc_ecma_ast::Str;

use super::{
    File,
    candidates::Candidate,
    facts::{Callee, Facts, Place, SelfCall},
    holder::{Holder, Home, Key},
    owners::Owner,
    plan::{Jump, Plan},
    reason::{Pending, Reason, Unsupported},
    shape::Subject,
    tail::{Position, Tails},
};
use crate::syntax::{call::Via, function::FunctionView, spells};

pub struct Decision {
    pub plan: Option<Plan>,
    /// Each self call, with the reason why it stays one.
    pub calls: Vec<(Span, Option<Reason>)>,
}

pub struct Case<'a> {
    pub file: &'a File<'a>,
    pub function: &'a FunctionView<'a>,
    pub candidate: &'a Candidate,
    pub facts: &'a Facts,
    pub tails: Tails,
}

impl Case<'_> {
    pub fn decide(&self, marked: bool) -> Decision {
        let calls: Vec<_> = self
            .facts
            .calls
            .iter()
            .filter(|call| marked || call.callee != Callee::Namesake)
            .collect();
        let mut reasons: Vec<_> = calls.iter().map(|call| self.obstacle(call, marked)).collect();
        let with_reasons = || calls.iter().copied().zip(&reasons);
        let jumps: Vec<_> = with_reasons().filter(|(_, r)| r.is_none()).map(|(c, _)| c).collect();
        let recursion = with_reasons().find(|(call, r)| r.is_some() && call.nested_in.is_none());

        let plan =
            (!jumps.is_empty()).then(|| self.plan(&jumps, recursion.map(|(call, _)| call.span)));
        if let Some(Err(reason)) = &plan {
            reasons.iter_mut().for_each(|own| _ = own.get_or_insert(reason.clone()));
        }
        let calls = calls.iter().map(|call| call.span).zip(reasons).collect();
        Decision { plan: plan.and_then(Result::ok), calls }
    }

    fn obstacle(&self, call: &SelfCall, marked: bool) -> Option<Reason> {
        let reason = self.misplaced(call).or_else(|| self.forbidden(call));
        reason.or_else(|| if marked { self.unguardable(call) } else { self.needs_marker(call) })
    }

    fn misplaced(&self, call: &SelfCall) -> Option<Reason> {
        if let Some(inner) = call.nested_in {
            return Some(Reason::NestedFunction(inner));
        }
        match self.tails.positions.get(&call.span) {
            Some(Position::Returned) => None,
            Some(Position::Last) => self.tails.result.map(Reason::ResultDropped),
            Some(Position::Blocked(reason)) => Some(reason.clone()),
            None => Some(Reason::NotTail(Pending::Value(call.span))),
        }
    }

    fn forbidden(&self, call: &SelfCall) -> Option<Reason> {
        let Facts { dynamic_scope, asm, uses_super, .. } = *self.facts;
        let eval = if let Callee::Eval(eval) = call.callee { Some(eval) } else { None };
        let changes_super = uses_super.filter(|_| !call.site.keeps_receiver);
        (dynamic_scope.or(eval).map(Reason::DynamicScope))
            .or(self.file.has_unknown_syntax.then_some(Reason::Unsupported(Unsupported::Syntax)))
            .or(self.candidate.holder.decorator.map(Reason::Decorated))
            .or_else(|| asm.or(self.foreign_directive()).map(Reason::Directive))
            .or(self.file.patches.of(call.via).map(Reason::PatchedCall))
            .or(changes_super.map(Reason::SuperReceiver))
            .or((!call.site.is_regular).then_some(Reason::Unsupported(Unsupported::CallShape)))
    }

    /// Compilers look for `"use …"` or one word. Other text beside `"use strict"` is a remark.
    fn foreign_directive(&self) -> Option<Span> {
        let mut directives = self.function.body.directives();
        let has_use_strict = directives.clone().any(|directive| spells(directive, "use strict"));
        let is_foreign = |directive: &&Str| {
            let text = directive.value.to_string_lossy();
            let is_remark = has_use_strict && text.contains(' ') && !text.starts_with("use ");
            !is_remark && !spells(directive, "use strict")
        };
        directives.find(is_foreign).map(|directive| directive.span)
    }

    fn needs_marker(&self, call: &SelfCall) -> Option<Reason> {
        match call.callee {
            Callee::Reassigned(write) => Some(Reason::Reassigned(write)),
            Callee::Property | Callee::Namesake | Callee::Eval(_) => Some(Reason::Overridable),
            _ if self.function.is_async || self.function.is_generator => Some(Reason::Timing),
            Callee::Certain => (!self.tails.has_exit).then_some(Reason::StackProbe),
        }
    }

    fn unguardable(&self, call: &SelfCall) -> Option<Reason> {
        if call.callee == Callee::Certain {
            return None;
        }
        // When the check fails, the call is made through these.
        let patches = &self.file.patches;
        let patch = patches.of_builtin(Via::Call).or(patches.of_builtin(Via::Apply));
        self.home()
            .is_none()
            .then_some(Reason::Unsupported(Unsupported::Capture))
            .or(patch.map(Reason::PatchedCall))
    }

    fn signature(&self) -> &str {
        let (text, span) = (self.file.settings.text, self.function.span);
        let end = self.function.params.last().map_or(span.lo, Spanned::span_hi);
        &text.source[text.range(span.with_hi(end))]
    }

    /// Where the closure can be captured.
    fn home(&self) -> Option<Home> {
        let Self { file, facts, .. } = *self;
        let holder = &self.candidate.holder;
        // Only in its own literal does TypeScript know the `this` of `key: function () {}`.
        let in_literal = holder.literal.filter(|_| file.survey.typed).map(|literal| {
            let key = holder.key.as_ref().map(Key::name);
            Holder::method(literal, &Home::default(), key, false).home
        });
        match (in_literal.as_ref().unwrap_or(&holder.home), facts.place) {
            (Home::Unreachable, _) | (Home::Declaration, Place::Branch) => None,
            (Home::Declaration, Place::Block) if !file.survey.es2015 => None,
            (Home::Member { owner, key, .. }, _)
                if let Some(owner) = file.owners.withholding(*owner, key, self.function.span) =>
            {
                // Apart from its object, a method has another `super`, and `this` another type.
                let is_free =
                    owner == Owner::Object && facts.uses_super.is_none() && !file.survey.typed;
                is_free.then(|| Home::Expression { inferred_name: Some(key.clone()) })
            }
            (home, _) => Some(home.clone()),
        }
    }

    /// `recursion` is a self call in the function's own body that stays a call.
    fn plan(&self, jumps: &[&SelfCall], recursion: Option<Span>) -> Result<Plan, Reason> {
        let Self { file, function, facts, .. } = *self;
        let sites = jumps.iter().map(|call| &call.site).collect();
        let subject = Subject { file, function, facts, sites };
        let binds_eagerly = subject.binds_eagerly()?;
        let shape = subject.shape(&self.tails, recursion, binds_eagerly)?;

        let jump = |call: &&SelfCall| {
            (call.span, Jump { via: call.via, guarded: call.callee != Callee::Certain })
        };
        let holder = &self.candidate.holder;
        let place = match &holder.home {
            Home::Member { owner, .. } if file.owners.global.contains(owner) => Place::Global,
            _ => facts.place,
        };
        let is_guarded = jumps.iter().any(|call| call.callee != Callee::Certain);
        Ok(Plan {
            function: function.span,
            shape,
            jumps: jumps.iter().map(jump).collect(),
            receiver_varies: subject.receiver_varies(),
            uses_this: facts.this.is_used(),
            new_target_uses: facts.new_target.uses.clone(),
            binds_eagerly,
            capture: self.home().filter(|_| is_guarded).map(|home| (home, place)),
            destructures_spreads: !file.settings.lowered,
            expects_errors_in_signature: file.survey.typed
                && self.signature().contains("@ts-expect-error"),
            contextually_typed: holder.contextually_typed,
        })
    }
}
