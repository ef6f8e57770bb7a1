//! Gives a function parameters that only receive values, and keeps its `length` and its types.
//!
//! `(a, { b }, c = g())` becomes `(_x, _x2, _x3 = void 0)`.

use rustc_hash::FxHashSet;
use swc_atoms::Atom;
use swc_ecma_ast::*;

use super::{
    build::*,
    rounds::{Rounds, Slot},
};
use crate::{
    analysis::FirstArguments,
    syntax::{
        generated::{is_generated, replace_param},
        pattern::{annotated_span, bound_names, simple_name},
    },
};

pub struct Signature {
    /// Fills the carriers for the first round.
    pub setup: Vec<VarDeclarator>,
    /// For each slot, the pattern that a round binds. A rest parameter is still one.
    pub patterns: Vec<Pat>,
}

impl Rounds<'_> {
    pub fn signature(&self, params: Vec<&mut Pat>) -> Signature {
        let mut setup = self.first_round();
        if self.plan.carried.first_arguments == FirstArguments::Bound {
            // Later rounds are bound by a copy of the list: `_bind = ({ a }, b = g()) => [a, b]`.
            let names = self.slots.iter().filter_map(|slot| slot.first.as_ref());
            let copies = params.into_iter().map(|param| param.clone()).collect();
            let bind = arrow(copies, array(names.clone().map(|name| read(name).into())));
            setup.push(variable(&self.name("_bind"), self.types.nameless(bind)));
            return Signature { setup, patterns: names.map(binding).collect() };
        }
        let gone = self.names_gone(&params);
        let mut patterns = Vec::new();
        for (param, slot) in params.into_iter().zip(&self.slots) {
            if is_kept(param, slot) {
                patterns.push(param.clone());
                continue;
            }
            let name = self.types.parameter(slot.first.as_ref().unwrap_or(&slot.carrier), param);
            // A default counts for `length`, and must not run here.
            let receiving = match &*param {
                Pat::Rest(_) => rest(name),
                Pat::Assign(default) if simple_name(param).is_some() => {
                    with_default(name, *default.right.clone())
                }
                Pat::Assign(default) => with_default(name, self.types.idle_default(default, &gone)),
                _ => name,
            };
            let receiving = replace_param(annotated_span(param), receiving);
            patterns.push(std::mem::replace(param, receiving));
        }
        Signature { setup, patterns }
    }

    /// The names that a round has, and the signature no longer does. Only a default can miss them.
    fn names_gone(&self, params: &[&mut Pat]) -> FxHashSet<Atom> {
        if !params.iter().any(|param| param.is_assign()) {
            return FxHashSet::default();
        }
        let slots = params.iter().zip(&self.slots);
        let renamed = slots.filter(|(_, slot)| slot.first.is_none() && !slot.is_shared);
        let names = renamed.flat_map(|(param, _)| bound_names(param)).map(|name| name.sym.clone());
        names.chain(["_this", "_target"].map(|stem| self.name(stem).sym)).collect()
    }
}

/// Whether the parameter has the right name already, and binding it has no effect.
fn is_kept(param: &Pat, slot: &Slot) -> bool {
    let has_own_name = slot.first.as_ref().is_some_and(|first| !is_generated(first));
    slot.is_shared || (has_own_name && (param.is_rest() || simple_name(param).is_some()))
}
