//! What the forms must know about a function's parameters.

use swc_atoms::Atom;
use swc_ecma_ast::Pat;
use swc_ecma_visit::VisitWith;

use super::Looping;
use crate::{
    analysis::{
        reason::{Reason, Unsupported},
        scopes::facts::{Facts, Local, SelfCall},
    },
    syntax::{Mentions, pattern::simple_name},
};

impl Looping<'_> {
    pub(super) fn parameters(&self) -> impl Iterator<Item = &Local> + Clone {
        self.facts.locals.iter().filter(|local| local.declared.parameter)
    }

    pub(super) fn has_simple_parameters(&self) -> bool {
        self.function.params.iter().all(|param| param.is_ident())
    }

    /// Whether the first round must leave its parameters to the function's own signature.
    ///
    /// ```js
    /// function* g({ a }) {}
    /// g(null); // throws here, not at the first `next()`
    /// ```
    pub(super) fn binds_eagerly(&self) -> Result<bool, Reason> {
        let is_inert =
            |param: &&Pat| simple_name(param.as_rest().map_or(param, |rest| &rest.arg)).is_some();
        if !self.function.is_generator || self.function.params.iter().all(is_inert) {
            return Ok(false);
        }
        // Later rounds are bound by a copy of the list, in an arrow. It has none of these to offer.
        let Facts { this, new_target, arguments, locals, .. } = self.facts;
        let needs_its_round = (this.in_parameters && self.receiver().varies())
            || new_target.in_parameters
            || arguments.is_used()
            || locals.iter().any(|local| local.captured_in_parameters)
            || self.facts.body_hides_from(&self.function.params);
        if needs_its_round { Err(Reason::Unsupported(Unsupported::Parameters)) } else { Ok(true) }
    }

    /// `function (a, a) {}`, which neither `let` nor an arrow can declare.
    pub(super) fn repeats_a_parameter(&self) -> bool {
        let listed = self.function.params.iter().filter(|param| param.is_ident()).count();
        self.parameters().count() < listed
    }

    /// The parameters that need no carrier: `list` in `find(list, i + 1)`.
    pub(super) fn shared_parameters(&self) -> Vec<Atom> {
        if self.repeats_a_parameter() {
            return Vec::new();
        }
        // In `(a = b, b) => …` the default must throw, so `b` is declared in the round too.
        let mut in_defaults = Mentions::default();
        for param in self.function.params.iter().filter(|param| simple_name(param).is_none()) {
            param.visit_with(&mut in_defaults);
        }
        let is_redeclared = |name: &Atom| {
            self.facts.locals.iter().any(|local| local.redeclares_parameter && local.name() == name)
        };
        let names = self.parameters().filter(|local| self.is_invariant(local)).map(Local::name);
        names
            .filter(|name| !in_defaults.0.contains(*name) && !is_redeclared(name))
            .cloned()
            .collect()
    }

    fn is_invariant(&self, parameter: &Local) -> bool {
        let is_it =
            |param: &&Pat| simple_name(param).is_some_and(|name| name.sym == *parameter.name());
        let position = self.function.params.iter().rposition(is_it);
        let passes_it_on = |jump: &&SelfCall| {
            let arguments = jump.site.arguments.as_ref();
            let argument = arguments.zip(position).and_then(|(all, at)| all.get(at));
            matches!(argument, Some(Some((name, span))) if name == parameter.name()
                && self.facts.parameter_reads.binary_search(&span.lo).is_ok())
        };
        !parameter.written && self.jumps.iter().all(passes_it_on)
    }
}
