//! The third walk. It visits the candidates alone, and weighs their markers and the mode.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{
    calls::{mutual::Evidence, positions::Positions},
    decide::{Decision, Fate, Recursion},
    discover::{
        definition::Candidate,
        markers::{Marker, MarkerKind},
    },
    file::File,
    plan::Plan,
    reason::Reason,
    scopes::facts::{Callee, Facts, SelfCall},
    settings::Mode,
};
use crate::syntax::{Targets, function::FunctionView};

/// What becomes of a function that calls itself, or may.
pub struct Verdict {
    pub span: Span,
    pub name: String,
    /// The markers that it honours.
    pub markers: Vec<Marker>,
    pub plan: Option<Plan>,
    pub calls: Vec<(Span, Fate)>,
    pub marker_would_loop: bool,
}

/// A marker that cannot be honoured.
pub struct Broken {
    pub span: Span,
    /// The name of the function.
    pub name: String,
    pub marker: MarkerKind,
    pub reason: Reason,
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
    let targets = Targets::new(starts, file.settings.spans_nest);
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
    judge.verdicts.sort_by_key(|verdict| verdict.span.lo);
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
        if let Some(marker) = marker {
            let broken = self.broken(marker, opt_out, candidate, &decision).into_iter();
            self.errors.extend(broken.map(|(span, reason)| Broken {
                span,
                name: name.clone(),
                marker: marker.kind,
                reason,
            }));
        }

        let Decision { plan, calls } = decision;
        let marker_would_loop = plan.is_none()
            && candidate.markers.is_empty()
            && recursion.decide(Some(MarkerKind::Tailrec)).is_whole();
        if let Some(Plan::Loop(plan)) = &plan {
            self.gone
                .extend(plan.jumps.values().filter(|jump| !jump.guarded).map(|jump| jump.function));
        }
        if !calls.is_empty() {
            let span = function.span;
            self.verdicts.push(Verdict { span, name, markers, plan, calls, marker_would_loop });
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

    fn broken(
        &self,
        marker: &Marker,
        opt_out: Option<Span>,
        candidate: &Candidate,
        decision: &Decision,
    ) -> Vec<(Span, Reason)> {
        if let Some(opt_out) = opt_out {
            return vec![(marker.word, Reason::ConflictingMarkers(opt_out))];
        }
        if !decision.calls.is_empty() {
            let left = |(call, fate): &(Span, Fate)| Some((*call, fate.reason()?.clone()));
            return decision.calls.iter().filter_map(left).collect();
        }
        let graph = self.file.call_graph();
        let other_function = candidate.definition.names().find_map(|name| {
            let mut ways = graph.ways_back(candidate.span, name, Evidence::Any);
            ways.find(|way| way.is_call && way.name != *name)
        });
        let reason = other_function
            .map_or(Reason::NoSelfCall, |way| Reason::MutualRecursion(way.name.clone(), way.span));
        vec![(marker.word, reason)]
    }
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
