//! How the closures of an inline loop keep the variables of their own round.
//!
//! `let` would do that in an engine, but a compiler that lowers it to ES5 moves the loop's body into
//! a function, which costs a stack frame, and swc misses some closures altogether. So a closure gets
//! a copy of what it keeps wherever that is exact, and no compiler sees it keep a loop's variable.

use rustc_hash::FxHashMap;
use swc_common::Span;

use super::Looping;
use crate::analysis::{
    discover::definition::CaptureSite,
    plan::{Carried, Closures, Pin},
    scopes::facts::{Facts, Kept},
};

impl Looping<'_> {
    /// Nothing if the closures need a real call for each round.
    pub(super) fn closures(&self, carried: &Carried) -> Option<Closures> {
        let is_shared = |kept: &Kept| {
            kept.declared.parameter && carried.shared_parameters.contains(&kept.variable.sym)
        };
        // Once `const k = () => k()` is a loop, it no longer keeps `k`.
        let is_gone = |kept: &Kept| kept.uses.iter().all(|name| self.gone.contains(name));
        let kept: Vec<_> =
            self.facts.kept.iter().filter(|kept| !is_shared(kept) && !is_gone(kept)).collect();
        // A copy would miss a later write, and swc lets all rounds share `label`:
        //     handlers.push(() => label);
        //     const label = node.id;
        if !kept.iter().all(|kept| kept.is_settled) {
            return None;
        }
        self.pins(&kept, carried).map(Closures::Pinned).or_else(|| self.block_scoped(&kept))
    }

    fn pins(&self, kept: &[&Kept], carried: &Carried) -> Option<Vec<Pin>> {
        let Facts { this, new_target, contains, .. } = self.facts;
        // `() => <b />` keeps whichever variable the build takes for its JSX factory.
        if contains.jsx_in_closure {
            return None;
        }
        let mut pins = FxHashMap::default();
        for Kept { closure, variable, .. } in kept {
            self.pin(&mut pins, *closure)?.variables.push(variable.clone());
        }
        for closure in this.keepers.iter().filter(|_| carried.receiver.varies()) {
            self.pin(&mut pins, *closure)?.keeps_this = true;
        }
        for closure in &new_target.keepers {
            self.pin(&mut pins, *closure)?.keeps_new_target = true;
        }
        // Inside another call, a callback would no longer take its types from its place.
        (pins.is_empty() || !self.is_typed()).then(|| pins.into_values().collect())
    }

    /// Only an expression can be pinned, and only if the name that it would get is known.
    fn pin<'p>(&self, pins: &'p mut FxHashMap<Span, Pin>, closure: Span) -> Option<&'p mut Pin> {
        let CaptureSite::Expression { inferred_name } = self.candidate.closures.get(&closure)?
        else {
            return None;
        };
        Some(pins.entry(closure).or_insert_with(|| Pin {
            closure,
            inferred_name: inferred_name.clone(),
            variables: Vec::new(),
            keeps_this: false,
            keeps_new_target: false,
        }))
    }

    fn block_scoped(&self, kept: &[&Kept]) -> Option<Closures> {
        let Facts { locals, contains, functions, .. } = self.facts;
        // All rounds share a `var`. A lowered `catch (error)` may be one.
        let keeps_var = kept.iter().any(|kept| kept.declared.var || kept.declared.caught)
            || (contains.jsx_in_closure && locals.iter().any(|local| local.declared.var));
        // Once swc has moved the body into a function, it takes `a: { break a; }` to leave that.
        if keeps_var || self.positions.has_labelled_block {
            return None;
        }
        // swc hoists `function g() { a }` above `let a`, and then misses that it keeps `a`. tsc does
        // not see that JSX keeps anything.
        Some(if functions.is_empty() && !contains.jsx_in_closure {
            Closures::BlockScoped
        } else {
            Closures::BlockScopedWithHint
        })
    }
}
