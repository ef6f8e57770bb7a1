//! The third walk. It visits the candidates alone, and weighs their markers and the mode.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{
    advice::Advice,
    calls::positions::Positions,
    decide::{Decision, Fate, Recursion},
    discover::{definition::Candidate, markers::Marker, tags::MarkerKind},
    file::File,
    outline::receivers::Kinship,
    plan::Plan,
    reason::Reason,
    scopes::facts::{Callee, Facts, SelfCall},
    settings::{Detail, Mode},
};
use crate::syntax::{Targets, function::FunctionView};

/// What becomes of a function that calls itself, or may.
#[derive(Default)]
pub struct Verdict {
    pub span: Span,
    pub name: String,
    /// The markers that it honours.
    pub markers: Vec<Marker>,
    pub plan: Option<Plan>,
    pub calls: Vec<(Span, Fate)>,
    pub advice: Advice,
    pub is_opted_out: bool,
    /// Each call and callee that is spelled like a self call, if those were asked for.
    pub sites: Vec<(Span, Span)>,
}

/// A marker that cannot be honoured.
pub struct Broken {
    pub span: Span,
    /// The name of the function.
    pub name: String,
    pub marker: MarkerKind,
    pub reason: Reason,
    /// The function, or else the code that the marker stands before.
    pub subject: Span,
    /// The marker that would be accepted in its place.
    pub suggestion: Option<MarkerKind>,
    /// The call is on an object that the file says nothing about.
    pub may_be_namesake: bool,
}

impl Broken {
    /// A fault of the marker itself, whatever the function does.
    pub fn of_marker(Marker { word, kind, next_token, .. }: Marker, reason: Reason) -> Self {
        let (name, subject) = (String::new(), Span::new(next_token, next_token));
        Self {
            span: word,
            name,
            marker: kind,
            reason,
            subject,
            suggestion: None,
            may_be_namesake: false,
        }
    }
}

pub(super) fn judge(
    file: &File,
    candidates: &[Candidate],
    facts: &[Facts],
    errors: &mut Vec<Broken>,
) -> Vec<Verdict> {
    let mut pending = FxHashMap::default();
    for (candidate, facts) in candidates.iter().zip(facts) {
        // A span that an earlier pass has copied no longer names one function.
        let entry = pending.entry(candidate.span).and_modify(|copied| *copied = None);
        entry.or_insert(Some((candidate, facts)));
    }
    let starts = candidates.iter().map(|candidate| candidate.span.lo);
    let targets = Targets::new(starts, !file.survey.oddities.stray_spans);
    let mut judge = Judge {
        file,
        pending,
        targets,
        gone: FxHashSet::default(),
        nesting: 0,
        verdicts: Vec::new(),
        errors,
    };
    file.program.visit_with(&mut judge);
    judge.verdicts
}

struct Judge<'a> {
    file: &'a File<'a>,
    pending: FxHashMap<Span, Option<(&'a Candidate, &'a Facts)>>,
    targets: Targets,
    /// The callees of the unguarded jumps so far. Inner functions are judged first.
    gone: FxHashSet<Span>,
    /// The `@stacksafe` functions around the current node.
    nesting: usize,
    verdicts: Vec<Verdict>,
    errors: &'a mut Vec<Broken>,
}

impl Judge<'_> {
    fn function<'f>(
        &mut self,
        node: &(impl Spanned + VisitWith<Self>),
        view: impl FnOnce() -> FunctionView<'f>,
    ) {
        let Some(Some((candidate, facts))) = self.pending.remove(&node.span()) else {
            return node.visit_children_with(self);
        };
        self.nesting += usize::from(candidate.is_stacksafe());
        node.visit_children_with(self);
        self.judge(&view(), candidate, facts);
        self.nesting -= usize::from(candidate.is_stacksafe());
    }

    fn judge(&mut self, function: &FunctionView, candidate: &Candidate, facts: &Facts) {
        let (markers, opt_outs): (Vec<Marker>, Vec<Marker>) =
            candidate.markers.iter().partition(|marker| marker.kind.is_promise());
        let marker = Marker::strictest(&markers);
        let opt_out = opt_outs.first().map(|marker| marker.word);
        let is_reported = self.file.settings.detail != Detail::Loops;
        if marker.is_none() && !facts.has_certain_call() && !is_reported {
            return;
        }
        let positions = self.positions(function, facts);
        let recursion = Recursion {
            file: self.file,
            function,
            candidate,
            facts,
            positions,
            gone: &self.gone,
            nesting: self.nesting,
        };
        let mut decision = recursion.decide(marker.map(|marker| marker.kind));
        let name = candidate.definition.display_name();

        let is_unmarked = marker.is_none() && self.file.settings.mode == Mode::Annotated;
        if let Some(veto) =
            opt_out.map(Reason::OptedOut).or(is_unmarked.then_some(Reason::Unmarked))
        {
            decision.veto(&veto);
        }
        let well_spelt = marker.filter(|marker| !marker.is_misspelt(self.file.settings.text));
        let broken =
            well_spelt.map(|marker| broken(marker, opt_out, &decision)).unwrap_or_default();
        let is_advised = is_reported || !broken.is_empty();
        let advice = if is_advised {
            recursion.advise(&decision, opt_out.is_some())
        } else {
            Advice::default()
        };
        if let Some(&marker) = marker.filter(|_| !broken.is_empty()) {
            let uses = facts.uses();
            let doubtful: FxHashSet<_> =
                uses.filter(|call| call.kinship != Kinship::Own).map(|call| call.span).collect();
            self.errors.extend(broken.into_iter().map(|(span, reason)| Broken {
                span,
                name: name.clone(),
                subject: function.span,
                suggestion: advice.marker,
                may_be_namesake: doubtful.contains(&span),
                ..Broken::of_marker(marker, reason)
            }));
        }

        let Decision { plan, calls } = decision;
        if let Some(Plan::Loop(plan)) = &plan {
            self.gone
                .extend(plan.jumps.values().filter(|jump| !jump.guarded).map(|jump| jump.function));
        }
        if plan.is_some() || is_reported {
            let (span, is_opted_out, sites) =
                (function.span, opt_out.is_some(), facts.sites.clone());
            self.verdicts.push(Verdict {
                span,
                name,
                markers,
                plan,
                calls,
                advice,
                is_opted_out,
                sites,
            });
        }
    }

    fn positions(&self, function: &FunctionView, facts: &Facts) -> Positions {
        let file = self.file;
        let is_certain =
            |call: &SelfCall| call.callee == Callee::Certain && file.patch_of(call.via).is_none();
        let own = facts.calls.iter().filter(|call| call.nested_in.is_none());
        let calls = own.map(|call| (call.span, is_certain(call))).collect();
        Positions::of(function, calls, file.undefined_in_doubt, file.survey.typed)
    }
}

fn broken(marker: &Marker, opt_out: Option<Span>, decision: &Decision) -> Vec<(Span, Reason)> {
    if let Some(opt_out) = opt_out {
        return vec![(marker.word, Reason::ConflictingMarkers(opt_out))];
    }
    if decision.plan.is_none() && decision.is_whole() {
        return vec![(marker.word, Reason::NoSelfCall)];
    }
    // Once the other calls are mended, these have no recursion left to deepen.
    let is_knock_on = |reason: &Reason| matches!(reason, Reason::WouldDeepen(_));
    let has_others = decision.failures().any(|(_, reason)| !is_knock_on(reason));
    let failures = decision.failures().filter(|(_, reason)| !has_others || !is_knock_on(reason));
    failures.map(|(call, reason)| (call, reason.clone())).collect()
}

impl Visit for Judge<'_> {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        if self.targets.lie_in(stmt.span()) {
            stmt.visit_children_with(self);
        }
    }

    fn visit_function(&mut self, function: &Function) {
        self.function(function, || FunctionView::of_function(function));
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        self.function(arrow, || FunctionView::of_arrow(arrow));
    }
}
