//! The third walk. It visits the candidates alone, and weighs their markers and the mode.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{
    Broken, File, Mode,
    candidates::Candidate,
    decide::{Case, Decision},
    facts::Facts,
    markers::Marker,
    partner::CallGraph,
    plan::Plan,
    reason::Reason,
    tail::Tails,
};
use crate::syntax::{Targets, function::FunctionView};

/// What becomes of a function that calls itself, or may.
pub struct Verdict {
    pub span: Span,
    pub name: String,
    /// Its `@tailrec` markers.
    pub markers: Vec<Marker>,
    pub plan: Option<Plan>,
    pub calls: Vec<(Span, Option<Reason>)>,
    pub marker_would_loop: bool,
}

pub(super) fn judge(
    program: &Program,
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
    let (verdicts, call_graph) = (Vec::new(), OnceCell::new());
    let mut judge = Judge { program, file, pending, targets, call_graph, verdicts, errors };
    program.visit_with(&mut judge);
    judge.verdicts
}

struct Judge<'a> {
    program: &'a Program,
    file: &'a File<'a>,
    pending: FxHashMap<Span, Option<(&'a Candidate, &'a Facts)>>,
    targets: Targets,
    call_graph: OnceCell<CallGraph>,
    verdicts: Vec<Verdict>,
    errors: &'a mut Vec<Broken>,
}

impl Judge<'_> {
    fn judge(&mut self, function: &FunctionView, candidate: &Candidate, facts: &Facts) {
        let (markers, opt_outs): (Vec<Marker>, Vec<Marker>) =
            candidate.markers.iter().partition(|marker| marker.wants_loop);
        let (marker, opt_out) = (markers.first(), opt_outs.first().map(|marker| marker.word));
        let tails = Tails::of(function, &facts.calls, self.file);
        let case = Case { file: self.file, function, candidate, facts, tails };
        let mut decision = case.decide(marker.is_some());
        let name = candidate.holder.display_name();

        let is_unmarked = marker.is_none() && self.file.settings.mode == Mode::Annotated;
        if let Some(veto) =
            opt_out.map(Reason::OptedOut).or(is_unmarked.then_some(Reason::Unmarked))
        {
            decision.plan = None;
            decision
                .calls
                .iter_mut()
                .for_each(|(_, reason)| _ = reason.get_or_insert(veto.clone()));
        }
        if let Some(marker) = marker {
            let broken = self.broken(marker, opt_out, candidate, &decision).into_iter();
            self.errors.extend(broken.map(|(span, reason)| Broken {
                span,
                name: name.clone(),
                reason,
            }));
        }

        let Decision { plan, calls } = decision;
        let marker_would_loop = plan.is_none()
            && candidate.markers.is_empty()
            && case.decide(true).calls.iter().all(|(_, reason)| reason.is_none());
        if !calls.is_empty() {
            let span = function.span;
            self.verdicts.push(Verdict { span, name, markers, plan, calls, marker_would_loop });
        }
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
            let left = decision.calls.iter().cloned();
            return left.filter_map(|(call, reason)| Some((call, reason?))).collect();
        }
        let graph = self.call_graph.get_or_init(|| CallGraph::of(self.program));
        let partner = candidate.holder.names().find_map(|name| graph.partner(name)).cloned();
        let reason =
            partner.map_or(Reason::NoSelfCall, |(name, call)| Reason::MutualRecursion(name, call));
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
        if let Some(Some((candidate, facts))) = self.pending.remove(&function.span) {
            self.judge(&FunctionView::of_function(function), candidate, facts);
        }
        function.visit_children_with(self);
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        if let Some(Some((candidate, facts))) = self.pending.remove(&arrow.span) {
            self.judge(&FunctionView::of_arrow(arrow), candidate, facts);
        }
        arrow.visit_children_with(self);
    }
}
