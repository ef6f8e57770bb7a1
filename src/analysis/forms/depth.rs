//! Recursion that stays must keep four fifths of its depth.

use swc_common::Span;

use super::Looping;
use crate::analysis::{
    calls::mutual::Evidence,
    plan::{Arguments, Carried, Closures, FirstArguments, Inline},
    reason::Reason,
};

/// The slots that V8's interpreter gives any call, beside its arguments and variables.
const SLOTS_OF_A_CALL: usize = 9;

impl Looping<'_> {
    /// Something in the function that may enter it again, and would then pay for a step.
    ///
    /// ```js
    /// node.kids.forEach(function (kid) { walk(kid); });
    /// node.kids.forEach(walk);
    /// walkAll(node.kids); // which calls `walk`
    /// ```
    pub(super) fn other_recursion(&self) -> Option<Span> {
        if let Some(call) = self.left.first() {
            return Some(call.span);
        }
        // A namesake should not fail the build.
        let evidence = if self.is_marked { Evidence::Strong } else { Evidence::Any };
        let graph = self.file.call_graph();
        let names = || self.candidate.definition.names();
        let mut ways = names().flat_map(|name| graph.ways_back(self.function.span, name, evidence));
        let way = ways.find(|way| !way.is_call || names().all(|own| *own != way.name))?;
        Some(way.span)
    }

    /// Each variable that a loop adds makes the frames of the calls that stay larger. If they grow
    /// too much the loop does without what it can spare, and failing that the function is left.
    ///
    /// ```js
    /// function hanoi(n, a, b, c) { if (n) { hanoi(n - 1, a, c, b); hanoi(n - 1, c, b, a); } }
    /// ```
    pub(super) fn fit_frame(
        &self,
        inline: &mut Inline,
        carried: &mut Carried,
    ) -> Result<(), Reason> {
        let Some(call) = self.left.first() else { return Ok(()) };
        let fits = |inline: &Inline, carried: &Carried| {
            4 * self.added_slots(inline, carried) < self.slots_of_a_level()
        };
        if !fits(inline, carried) && carried.first_arguments != FirstArguments::Bound {
            inline.has_flag = false;
            carried.shared_parameters = self.shared_parameters();
            if !self.signature_types_name(self.function.params.iter().copied()) {
                carried.first_arguments = FirstArguments::InCarriers;
            }
        }
        if fits(inline, carried) { Ok(()) } else { Err(Reason::WouldDeepen(call.span)) }
    }

    /// The least that one level of the original's recursion takes.
    fn slots_of_a_level(&self) -> usize {
        // A call takes up to two variables from where they are.
        let passed = self
            .left
            .iter()
            .chain(&self.jumps)
            .filter_map(|call| call.site.arguments.as_ref())
            .map(|all| all.iter().filter(|variable| all.len() > 2 || variable.is_none()).count());
        let variables = self.facts.locals.iter().filter(|local| !local.declared.parameter);
        // A callback has a frame of its own, and so has what calls it.
        let is_direct = self.left.iter().any(|call| call.nested_in.is_none());
        SLOTS_OF_A_CALL * if is_direct { 1 } else { 3 }
            + self.function.params.len()
            + passed.max().unwrap_or(0)
            + variables.count()
    }

    fn added_slots(&self, inline: &Inline, carried: &Carried) -> usize {
        let changing = self.function.params.len() - carried.shared_parameters.len();
        // With a default or a pattern, each parameter had a variable beside its slot already.
        let rebound = if self.has_simple_parameters() { changing } else { 0 };
        let copied =
            if carried.first_arguments == FirstArguments::InCarriers { 0 } else { changing };
        let is_irregular = self.jumps.iter().any(|jump| jump.site.arguments.is_none());
        let temporaries = [
            (inline.has_flag, 1),
            (carried.receiver.varies(), 2),
            (!carried.new_target_uses.is_empty(), 2),
            (
                self.positions.returns_through_operator,
                if self.is_typed() && (copied > 0 || changing == 0) { 2 } else { 1 },
            ),
            (is_irregular || (self.is_typed() && !self.has_one_signature()), 1),
            // A block's variables need a scope, and a pin that lets `this` through is a larger call.
            (
                match &inline.closures {
                    Closures::Pinned(pins) => !pins.is_empty() && self.facts.this.is_used(),
                    Closures::BlockScoped | Closures::BlockScopedWithHint => true,
                },
                1,
            ),
        ];
        let temporaries = temporaries.into_iter().filter(|(is_used, _)| *is_used);
        let picked =
            if let Arguments::Picked(reads) = &carried.arguments { 2 * reads.len() } else { 0 };
        rebound + copied + picked + temporaries.map(|(_, slots)| slots).sum::<usize>()
    }
}
