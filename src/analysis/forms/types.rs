//! What it takes for tsc to report the same errors in a loop as in the function.

use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::Looping;
use crate::{
    analysis::{
        plan::{Stepped, Typing},
        reason::{Reason, Unsupported},
    },
    syntax::{
        Mentions,
        pattern::{annotation_of, bound_names, simple_name, target},
    },
};

impl Looping<'_> {
    pub fn typing(&self) -> Result<Option<Typing>, Reason> {
        if !self.is_typed() {
            return Ok(None);
        }
        // `({ x }: Point): typeof x`: the pattern moves into the loop, and its names with it.
        let patterns = self.function.params.iter().filter(|param| !target(param).is_ident());
        if self.signature_types_name(patterns.copied()) {
            return Err(Reason::Unsupported(Unsupported::Parameters));
        }
        let (text, span) = (self.file.settings.text, self.function.span);
        let end = self.function.params.last().map_or(span.lo, Spanned::span_hi);
        let unread = self.parameters().filter(|local| !local.read);
        let definition = &self.candidate.definition;
        let is_visible = |name: &Atom| {
            definition.own_name.as_ref() != Some(name)
                && self.facts.locals.iter().all(|local| local.name() != name)
        };
        Ok(Some(Typing {
            variable: definition
                .variable
                .clone()
                .filter(|name| definition.is_annotated && is_visible(name)),
            has_one_signature: self.has_one_signature(),
            is_contextual: self.candidate.definition.contextually_typed,
            expects_errors_in_signature: text.source[text.range(span.with_hi(end))]
                .contains("@ts-expect-error"),
            has_result: self.positions.result.is_some(),
            unread_parameters: unread.map(|local| local.name().clone()).collect(),
        }))
    }

    /// Whether a type in the signature refers to a name that one of `params` binds.
    pub(super) fn signature_types_name<'p>(&self, params: impl Iterator<Item = &'p Pat>) -> bool {
        let mut queries = Queries::default();
        let annotations = self.function.params.iter().filter_map(|param| annotation_of(param));
        for ty in annotations.chain(self.function.return_type.map(|ty| &*ty.type_ann)) {
            ty.visit_with(&mut queries);
        }
        params.flat_map(bound_names).any(|name| queries.0.0.contains(&name.sym))
    }

    /// `size<T>(list: T[], i: number)` may call itself with another `T`, unless `list` stays the same.
    pub(super) fn has_one_signature(&self) -> bool {
        let (function, definition) = (self.function, &self.candidate.definition);
        let is_fixed = |type_params: &TsTypeParamDecl| {
            let shared = self.shared_parameters();
            let is_shared = |param| simple_name(param).is_some_and(|n| shared.contains(&n.sym));
            let mut changing = Mentions::default();
            for param in function.params.iter().filter(|param| !is_shared(param)) {
                param.visit_with(&mut changing);
            }
            type_params.params.iter().all(|param| !changing.0.contains(&param.name.sym))
        };
        !definition.contextually_typed
            && !definition.is_overloaded
            && !function.declares_this
            && function.type_params.is_none_or(is_fixed)
    }

    /// What would have no type in an inner function.
    pub(super) fn type_lost_in(&self, stepped: &Stepped) -> Option<Span> {
        // Only the outer function knows the type of `x` in
        //     const make: Maker = (n) => (n ? make(n - 1) : (x) => x);
        let is_contextual =
            self.candidate.definition.contextually_typed && self.function.return_type.is_none();
        let callback = self.positions.returned_callback.filter(|_| is_contextual);
        // `function (): this` is an error outside a class.
        let this_type = self.facts.this_type.filter(|_| !stepped.is_arrow);
        callback.or(this_type).filter(|_| self.is_typed())
    }
}

/// The values that types refer to: `a` in `typeof a` and in `a is string`.
#[derive(Default)]
struct Queries(Mentions);

impl Visit for Queries {
    fn visit_ts_type_query_expr(&mut self, query: &TsTypeQueryExpr) {
        query.visit_with(&mut self.0);
    }

    fn visit_ts_this_type_or_ident(&mut self, subject: &TsThisTypeOrIdent) {
        subject.visit_with(&mut self.0);
    }
}
