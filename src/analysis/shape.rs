//! Chooses the form of the loop: inline wherever that is exact, and stepped for the rest.

use std::collections::BTreeSet;

use swc_atoms::Atom;
use swc_common::Span;
use swc_ecma_ast::*;
use swc_ecma_visit::VisitWith;

use super::{
    File,
    facts::{Facts, Local},
    plan::{Arguments, Inline, Shape, Stepped},
    reason::{Reason, Unsupported},
    site::Site,
    tail::Tails,
};
use crate::syntax::{Mentions, call::Via, function::FunctionView, pattern::simple_name};

/// A function, and the calls in it that are to be jumps.
pub struct Subject<'a> {
    pub file: &'a File<'a>,
    pub function: &'a FunctionView<'a>,
    pub facts: &'a Facts,
    pub sites: Vec<&'a Site>,
}

impl Subject<'_> {
    pub fn receiver_varies(&self) -> bool {
        self.facts.this.is_used() && self.sites.iter().any(|site| !site.keeps_receiver)
    }

    /// Whether the first round must leave its parameters to the function's own signature.
    pub fn binds_eagerly(&self) -> Result<bool, Reason> {
        let is_inert =
            |param: &&Pat| simple_name(param.as_rest().map_or(param, |rest| &rest.arg)).is_some();
        if !self.function.is_generator || self.function.params.iter().all(is_inert) {
            return Ok(false);
        }
        let Facts { this, new_target, arguments, locals, .. } = self.facts;
        let is_pinned = (this.in_parameters && self.receiver_varies())
            || new_target.in_parameters
            || arguments.is_used()
            || locals.iter().any(|local| local.captured_in_parameters)
            || self.body_hides_from_parameters();
        if is_pinned { Err(Reason::Unsupported(Unsupported::Parameters)) } else { Ok(true) }
    }

    /// `recursion` is a self call in the function's own body that stays a call.
    pub fn shape(
        &self,
        tails: &Tails,
        recursion: Option<Span>,
        binds_eagerly: bool,
    ) -> Result<Shape, Reason> {
        let Self { file, function, facts, .. } = *self;
        // For its default target, tsc rejects a function declaration in a block.
        let upsets_tsc =
            file.survey.typed && facts.locals.iter().any(|local| local.declared.functions > 0);
        // swc lowers these to ES5 wrongly once they are in a loop: all rounds share the variable.
        let upsets_swc = file.survey.es2015
            && facts.has_captures
            && (facts.captures_early || facts.declares_function || tails.has_labelled_block);
        // A step takes extra microtasks.
        let prefers_stepped = (upsets_tsc || upsets_swc) && !function.is_async;

        let stepped = || match (recursion, tails.recursive_finally) {
            (Some(call), _) => Err(Reason::WouldDeepen(call)),
            // If `return()` ran that block, the end of the step would end the whole generator.
            (_, Some(block)) if function.is_generator => {
                Err(Reason::Unsupported(Unsupported::Step(block)))
            }
            _ => self.stepped().map(Shape::Stepped),
        };
        let inline = self.inline(tails.falls_off, binds_eagerly).map(Shape::Inline);
        match inline.filter(|_| !(upsets_swc && file.settings.lowered)) {
            Some(inline) if prefers_stepped => stepped().or(Ok(inline)),
            Some(inline) => Ok(inline),
            None => stepped(),
        }
    }

    fn inline(&self, falls_off: bool, binds_eagerly: bool) -> Option<Inline> {
        let Facts { this, new_target, arguments, locals, strict, .. } = self.facts;
        let survey = &self.file.survey;
        let receiver_varies = self.receiver_varies();
        let boxes_receiver = receiver_varies && !strict;
        let boxes_by_call = boxes_receiver && self.sites.iter().any(|site| !site.is_plain);
        let parameters = locals.iter().filter(|local| local.declared.parameter);

        let fresh_bindings = survey.typed
            || !self.function.params.iter().all(|param| param.is_ident())
            || parameters.clone().any(|local| local.captured && !self.is_invariant(local))
            || (receiver_varies && this.captured)
            || new_target.captured;
        let can_be_fresh = || {
            survey.es2015
                && !self.repeats_a_parameter()
                && parameters.clone().all(|local| local.name() != "let")
                && !locals.iter().any(|local| local.redeclares_parameter)
                && !self.body_hides_from_parameters()
        };
        let needs_a_call = arguments.is_used()
            || new_target.pinned
            || (receiver_varies && this.pinned)
            || (boxes_by_call && self.file.patches.of_builtin(Via::Call).is_some());
        let is_exact = !needs_a_call
            && locals.iter().all(|local| self.survives_in_a_block(local))
            && (!fresh_bindings || can_be_fresh());

        is_exact.then(|| Inline {
            fresh_bindings,
            shared_parameters: if binds_eagerly { Vec::new() } else { self.shared_parameters() },
            resets: (locals.iter())
                .filter(|local| local.declared.var && !local.redeclares_parameter)
                .map(|local| local.ident.clone())
                .collect(),
            written_parameters: (locals.iter())
                .filter(|local| local.declared.parameter && local.written)
                .map(|local| local.name().clone())
                .collect(),
            this_uses: if receiver_varies { this.uses.clone() } else { Vec::new() },
            boxes_receiver,
            falls_off,
        })
    }

    fn stepped(&self) -> Result<Stepped, Reason> {
        let Facts { this, new_target, arguments, locals, uses_super, strict, .. } = self.facts;
        let function = self.function;
        let is_arrow = function.is_arrow
            || (self.file.survey.es2015
                && !function.is_generator
                && !self.receiver_varies()
                && !arguments.is_used()
                && !self.repeats_a_parameter());
        let may_name_callee = self.facts.callee_exposed
            || (self.facts.arguments_indexed && self.file.mentions_callee());
        let restores_callee =
            may_name_callee && !strict && function.params.iter().all(|param| param.is_ident());

        if new_target.in_parameters {
            return Err(Reason::Unsupported(Unsupported::Parameters));
        }
        // In TypeScript the function keeps its parameters, and then has no `arguments` to pass on.
        let hides_arguments = (restores_callee || self.file.survey.typed)
            && locals.iter().any(|local| local.name() == "arguments");
        let lost = (uses_super.filter(|_| !is_arrow))
            .or(new_target.uses.first().copied().filter(|_| new_target.pinned))
            .or(arguments.uses.first().copied().filter(|_| hides_arguments));
        if let Some(span) = lost {
            return Err(Reason::Unsupported(Unsupported::Step(span)));
        }
        let needs = [(Via::Call, this.is_used() && !is_arrow), (Via::Apply, arguments.is_used())];
        for (via, _) in needs.into_iter().filter(|&(_, is_needed)| is_needed) {
            if let Some(patch) = self.file.patches.of_builtin(via) {
                return Err(Reason::PatchedCall(patch));
            }
        }

        let counts = self.sites.iter().map(|site| site.arguments.as_ref().map(Vec::len));
        let arguments = match counts.collect::<Option<BTreeSet<_>>>() {
            _ if !arguments.is_used() => Arguments::Unused,
            // tsc would compare each count with the step's parameters.
            Some(counts) if !self.file.survey.typed => Arguments::Counted(Vec::from_iter(counts)),
            _ => Arguments::Listed,
        };
        Ok(Stepped { is_arrow, arguments, restores_callee })
    }

    /// `function (a, a) {}`, which neither `let` nor an arrow can declare.
    fn repeats_a_parameter(&self) -> bool {
        let parameters = self.facts.locals.iter().filter(|local| local.declared.parameter);
        let listed = self.function.params.iter().filter(|param| param.is_ident()).count();
        parameters.count() < listed
    }

    /// Whether a declaration means the same in a block that runs once a round.
    fn survives_in_a_block(&self, local: &Local) -> bool {
        let declared = local.declared;
        let is_alone = !declared.var && !local.redeclares_parameter;
        match declared.functions {
            _ if local.name() == "arguments" => false,
            // It needs a reset if the code is sloppy, and must not get one if it is strict.
            _ if declared.hoisted => is_alone && declared.functions == 0 && !local.used,
            0 => !(declared.var && local.captured),
            1 => is_alone && self.file.survey.es2015,
            _ => false,
        }
    }

    /// The parameters that need no carrier, which saves stack for calls outside tail position.
    fn shared_parameters(&self) -> Vec<Atom> {
        let Facts { locals, .. } = self.facts;
        let params = &self.function.params;
        // A plain function keeps Babel's shape.
        let is_plain = !self.file.survey.typed
            && params.iter().all(|param| param.is_ident())
            && locals.iter().all(|local| local.declared.parameter && !local.captured);
        if is_plain || self.repeats_a_parameter() {
            return Vec::new();
        }
        // A default could reach a later parameter in its temporal dead zone.
        let mut pinned = Mentions::default();
        params
            .iter()
            .filter(|param| simple_name(param).is_none())
            .for_each(|p| p.visit_with(&mut pinned));
        pinned.0.extend(locals.iter().filter(|l| l.redeclares_parameter).map(|l| l.name().clone()));
        let parameters = locals.iter().filter(|local| local.declared.parameter);
        let shared =
            parameters.filter(|local| !pinned.0.contains(local.name()) && self.is_invariant(local));
        shared.map(|local| local.name().clone()).collect()
    }

    /// A parameter that keeps its value through all rounds can be shared by their closures.
    fn is_invariant(&self, parameter: &Local) -> bool {
        let is_it =
            |param: &&Pat| simple_name(param).is_some_and(|name| name.sym == *parameter.name());
        let position = self.function.params.iter().rposition(is_it);
        let passes_it_on = |site: &&Site| {
            let argument = site.arguments.as_ref().zip(position).and_then(|(all, at)| all.get(at));
            matches!(argument, Some(Some((name, span))) if name == parameter.name()
                && self.facts.parameter_reads.binary_search(&span.lo).is_ok())
        };
        !parameter.written && self.sites.iter().all(passes_it_on)
    }

    /// In `function f(a = b) { var b }` the default means an outer `b`, and in the loop it would not.
    fn body_hides_from_parameters(&self) -> bool {
        let mut names = Mentions::default();
        self.function.params.iter().for_each(|param| param.visit_with(&mut names));
        let mut in_body = self.facts.locals.iter().filter(|local| !local.declared.parameter);
        in_body.any(|local| names.0.contains(local.name()))
    }
}
