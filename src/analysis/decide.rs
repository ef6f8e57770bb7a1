//! The contract, applied to one function: a plan, and a reason for each call that stays.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_common::Span;
use swc_ecma_ast::Str;

use super::{
    calls::{
        positions::{Position, Positions},
        reach::Reach,
    },
    discover::{
        definition::{Candidate, CaptureSite, Definition, Key},
        tags::MarkerKind,
    },
    file::File,
    forms::{Looping, stacksafe::Twinning},
    outline::receivers::Kinship,
    plan::{Jump, Loop, Plan, SafeCall, Stacksafe},
    reason::{Pending, Reason, Unsupported},
    scopes::{
        facts::{Callee, Capture, Facts, Role, ScopeKind, SelfCall},
        owners::Owner,
    },
};
use crate::syntax::{call::Via, function::FunctionView, spells};

pub struct Decision {
    pub plan: Option<Plan>,
    pub calls: Vec<(Span, Fate)>,
}

/// What becomes of a self call.
#[derive(Clone)]
pub enum Fate {
    Jump,
    /// It waits on the heap once the recursion is deep.
    Suspended,
    Left(Reason),
}

impl Fate {
    pub fn reason(&self) -> Option<&Reason> {
        match self {
            Self::Jump | Self::Suspended => None,
            Self::Left(reason) => Some(reason),
        }
    }
}

impl Decision {
    /// The self calls that are left, other than at their author's wish.
    pub fn failures(&self) -> impl Iterator<Item = (Span, &Reason)> {
        let left = self.calls.iter().filter_map(|(call, fate)| Some((*call, fate.reason()?)));
        left.filter(|(_, reason)| !matches!(reason, Reason::CallOptedOut(_)))
    }

    pub fn is_whole(&self) -> bool {
        self.failures().next().is_none()
    }

    /// Leaves the function as it is. A call that had a reason to stay keeps that one.
    pub fn veto(&mut self, reason: &Reason) {
        self.plan = None;
        for (_, fate) in self.calls.iter_mut().filter(|(_, fate)| fate.reason().is_none()) {
            *fate = Fate::Left(reason.clone());
        }
    }
}

/// A function, and all that is known about its self calls.
pub struct Recursion<'a> {
    pub file: &'a File<'a>,
    pub function: &'a FunctionView<'a>,
    pub candidate: &'a Candidate,
    pub facts: &'a Facts,
    pub positions: Positions,
    /// The names that the jumps of inner functions do away with.
    pub gone: &'a FxHashSet<Span>,
    /// The number of `@stacksafe` functions in one another here.
    pub nesting: usize,
}

impl Recursion<'_> {
    pub fn decide(&self, marker: Option<MarkerKind>) -> Decision {
        match marker {
            None | Some(MarkerKind::Notailrec) => self.decide_jumps(false),
            Some(MarkerKind::Tailrec) => self.decide_jumps(true),
            Some(MarkerKind::Stacksafe) => {
                let as_loop = self.decide_jumps(true);
                let calls = self.facts.uses().count();
                let is_whole = as_loop.is_whole() && as_loop.calls.len() == calls;
                if is_whole { as_loop } else { self.decide_suspensions() }
            }
        }
    }

    fn decide_suspensions(&self) -> Decision {
        let mut calls: Vec<_> = self.facts.uses().collect();
        calls.sort_by_key(|call| call.span.lo);
        let wanted = calls.iter().filter(|call| call.opt_out.is_none());
        let reach = Reach::of(self.function, wanted.map(|call| call.span).collect());
        let obstacle = |call: &SelfCall| {
            (call.opt_out.map(Reason::CallOptedOut))
                .or_else(|| reach.blocked.get(&call.span).cloned())
                .or_else(|| self.forbidden(call))
                .or_else(|| self.unguardable(call))
                .or((call.site.may_lack_method && call.callee != Callee::Certain)
                    .then_some(Reason::Unsupported(Unsupported::CallShape)))
        };
        calls.retain(|call| call.kinship != Kinship::Unlikely || obstacle(call).is_none());
        let fate =
            |call: &&SelfCall| (call.span, obstacle(call).map_or(Fate::Suspended, Fate::Left));
        let mut decision = Decision { plan: None, calls: calls.iter().map(fate).collect() };
        calls.retain(|call| call.opt_out.is_none());
        if decision.is_whole() && !calls.is_empty() {
            match self.plan_suspensions(&calls, &reach) {
                Ok(plan) => decision.plan = Some(Plan::Stacksafe(plan)),
                Err(reason) => decision.veto(&reason),
            }
        }
        decision
    }

    fn plan_suspensions(&self, calls: &[&SelfCall], reach: &Reach) -> Result<Stacksafe, Reason> {
        let Self { file, function, facts, nesting, .. } = *self;
        // The helpers make their calls through these.
        if let Some(write) = self.patched_builtin() {
            return Err(Reason::PatchedCall(write));
        }
        let home = self
            .capture()
            .filter(|(site, _)| matches!(site, CaptureSite::Member { .. }) && !function.is_arrow);
        let twinning = Twinning { file, function, facts, reach, home, nesting };
        let twin =
            (!function.is_generator || function.is_async).then(|| twinning.twin()).transpose()?;
        let plan = |call: &&SelfCall| {
            let (via, is_guarded) = (call.via, call.callee != Callee::Certain);
            match call.role {
                Role::Callback => (call.span, SafeCall::WithItself { is_guarded }),
                Role::Callee | Role::Constructor => {
                    (call.span, SafeCall::Itself { via, is_guarded })
                }
            }
        };
        Ok(Stacksafe {
            function: function.span,
            calls: calls.iter().map(plan).chain(twinning.iterations()).collect(),
            capture: self
                .capture()
                .filter(|_| calls.iter().any(|call| call.callee != Callee::Certain)),
            is_typed: file.survey.typed,
            twin,
        })
    }

    fn decide_jumps(&self, marked: bool) -> Decision {
        let mut decision = Decision { plan: None, calls: Vec::new() };
        let (mut jumps, mut left) = (Vec::new(), Vec::new());
        for call in &self.facts.calls {
            let obstacle = self.obstacle(call, marked);
            let is_namesake = !marked && call.callee == Callee::Namesake;
            let is_negligible = match obstacle {
                _ if is_namesake => call.kinship > Kinship::Likely,
                Some(_) => call.kinship == Kinship::Unlikely,
                None => false,
            };
            match obstacle {
                _ if is_negligible => continue,
                None => jumps.push(call),
                Some(_) if is_namesake => {}
                Some(_) => left.push(call),
            }
            decision.calls.push((call.span, obstacle.map_or(Fate::Jump, Fate::Left)));
        }
        if !jumps.is_empty() {
            let Self { file, function, candidate, facts, ref positions, gone, .. } = *self;
            let is_marked = marked;
            match self.plan(&Looping {
                file,
                function,
                candidate,
                facts,
                positions,
                gone,
                is_marked,
                jumps,
                left,
            }) {
                Ok(plan) => decision.plan = Some(Plan::Loop(plan)),
                Err(reason) => decision.veto(&reason),
            }
        }
        decision
    }

    fn obstacle(&self, call: &SelfCall, marked: bool) -> Option<Reason> {
        let reason = (call.opt_out.map(Reason::CallOptedOut))
            .or_else(|| self.misplaced(call))
            .or_else(|| self.forbidden(call))
            .or_else(|| self.unjumpable(call));
        reason.or_else(|| if marked { self.unguardable(call) } else { self.needs_marker(call) })
    }

    fn misplaced(&self, call: &SelfCall) -> Option<Reason> {
        if let Some(inner) = call.nested_in {
            return Some(Reason::NestedFunction(inner));
        }
        match self.positions.of_calls.get(&call.span) {
            Some(Position::Returned) => None,
            Some(Position::Last) => self.positions.result.map(Reason::ResultDropped),
            Some(Position::Blocked(reason)) => Some(reason.clone()),
            None => Some(Reason::NotTail(Pending::Value(call.span))),
        }
    }

    fn forbidden(&self, call: &SelfCall) -> Option<Reason> {
        let Facts { dynamic_scope, asm, .. } = *self.facts;
        let eval = if let Callee::Eval(eval) = call.callee { Some(eval) } else { None };
        (dynamic_scope.or(eval).map(Reason::DynamicScope))
            .or(self
                .file
                .survey
                .oddities
                .unknown_syntax
                .then_some(Reason::Unsupported(Unsupported::Syntax)))
            .or(self.candidate.definition.decorator.map(Reason::Decorated))
            .or_else(|| asm.or(self.foreign_directive()).map(Reason::Directive))
            .or_else(|| self.file.patch_of(call.via).map(Reason::PatchedCall))
    }

    fn unjumpable(&self, call: &SelfCall) -> Option<Reason> {
        let changes_super = self.facts.uses_super.filter(|_| !call.site.keeps_receiver);
        (changes_super.map(Reason::SuperReceiver))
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
            Callee::Certain => (!self.positions.has_exit).then_some(Reason::StackProbe),
        }
    }

    fn unguardable(&self, call: &SelfCall) -> Option<Reason> {
        if call.callee == Callee::Certain {
            return None;
        }
        // When the check fails, the call is made through these.
        let uncaptured =
            self.capture_site().is_none().then_some(Reason::Unsupported(Unsupported::Capture));
        uncaptured.or_else(|| self.patched_builtin().map(Reason::PatchedCall))
    }

    fn patched_builtin(&self) -> Option<Span> {
        let writes = self.file.property_writes();
        writes.to_builtin(Via::Call).or(writes.to_builtin(Via::Apply))
    }

    fn capture(&self) -> Option<Capture> {
        let scope_kind = match &self.candidate.definition.site {
            CaptureSite::Member { owner, .. } if self.file.owners.global.contains(owner) => {
                ScopeKind::Global
            }
            _ => self.facts.scope_kind,
        };
        Some((self.capture_site()?, scope_kind))
    }

    /// Where the closure can be captured.
    fn capture_site(&self) -> Option<CaptureSite> {
        let Self { file, facts, .. } = *self;
        let definition = &self.candidate.definition;
        // Only in its own literal does TypeScript know the `this` of `key: function () {}`.
        let in_literal = definition.literal.filter(|_| file.survey.typed).map(|literal| {
            let key = definition.key.as_ref().map(Key::name);
            Definition::method(literal, &CaptureSite::default(), key, false).site
        });
        match (in_literal.as_ref().unwrap_or(&definition.site), facts.scope_kind) {
            (CaptureSite::Unreachable, _) | (CaptureSite::Declaration, ScopeKind::Branch) => None,
            (CaptureSite::Declaration, ScopeKind::Block) if !file.survey.es2015 => None,
            (CaptureSite::Member { owner, key, .. }, _)
                if let Some(owner) = file.owners.withholding(*owner, key, self.function.span) =>
            {
                // Apart from its object, a method has another `super`, and `this` another type.
                let is_free =
                    owner == Owner::Object && facts.uses_super.is_none() && !file.survey.typed;
                is_free.then(|| CaptureSite::Expression { inferred_name: Some(key.clone()) })
            }
            (site, _) => Some(site.clone()),
        }
    }

    fn plan(&self, looping: &Looping) -> Result<Loop, Reason> {
        let typing = looping.typing()?;
        let (form, carried) = looping.form()?;
        let jump = |call: &&SelfCall| {
            (
                call.span,
                Jump {
                    function: call.function,
                    via: call.via,
                    guarded: call.callee != Callee::Certain,
                },
            )
        };
        let jumps: FxHashMap<_, _> = looping.jumps.iter().map(jump).collect();
        let capture = self.capture().filter(|_| jumps.values().any(|jump| jump.guarded));
        Ok(Loop { function: self.function.span, form, jumps, carried, capture, typing })
    }
}
