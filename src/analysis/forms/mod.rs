//! Chooses the form of a loop: inline wherever that is exact, and stepped for the rest.
//!
//! "Exact" covers the user's whole build. A form must stay right through the compilers that run
//! later, let go of what the original let go, and leave other recursion most of its depth.

mod arguments;
mod closures;
mod depth;
mod inline;
mod parameters;
pub mod stacksafe;
mod stepped;
mod types;

use rustc_hash::FxHashSet;
use swc_common::Span;

use super::{
    calls::positions::{Position, Positions},
    discover::definition::Candidate,
    file::File,
    plan::{Carried, FirstArguments, Form, Receiver},
    reason::Reason,
    scopes::facts::{Facts, SelfCall},
};
use crate::syntax::function::FunctionView;

/// A function that is to be looped.
pub struct Looping<'a> {
    pub file: &'a File<'a>,
    pub function: &'a FunctionView<'a>,
    pub candidate: &'a Candidate,
    pub facts: &'a Facts,
    pub positions: &'a Positions,
    /// The names that the jumps of inner functions do away with.
    pub gone: &'a FxHashSet<Span>,
    pub is_marked: bool,
    /// The self calls that are to be jumps, and those that stay calls.
    pub jumps: Vec<&'a SelfCall>,
    pub left: Vec<&'a SelfCall>,
}

impl Looping<'_> {
    pub fn form(&self) -> Result<(Form, Carried), Reason> {
        let first_arguments = match self.binds_eagerly()? {
            true => FirstArguments::Bound,
            false if self.is_typed() => FirstArguments::Copied,
            false => FirstArguments::InCarriers,
        };
        let carried = || Carried {
            first_arguments,
            receiver: self.receiver(),
            new_target_uses: self.facts.new_target.uses.clone(),
            ..Carried::default()
        };
        let inline = || self.inline(carried());
        let stepped = || self.stepped(carried());

        // An engine keeps a suspended function's `this` and stale variables, as here the last page:
        //     async function poll() { await tick(); const page = await get(); …; return poll(); }
        // The original let go of them with each call, and so does a step.
        if self.function.is_async && !self.function.is_generator {
            return stepped().or_else(|reason| inline().unwrap_or(Err(reason)));
        }
        inline().unwrap_or_else(stepped)
    }

    /// Whether a round may have a result although none is written, and its caller drops that.
    ///
    /// ```js
    /// function* g(n) { if (n) yield* g(n - 1); else try { yield; } finally { yield; } }
    /// // After `return("stop")` and `next()`, the last round ends with "stop", and `g` does not.
    /// ```
    fn drops_a_closing_value(&self) -> bool {
        self.positions.yielding_finally.is_some() && self.jumps.iter().any(|jump| self.drops(jump))
    }

    fn drops(&self, jump: &SelfCall) -> bool {
        matches!(self.positions.of_calls.get(&jump.span), Some(Position::Last))
    }

    fn is_typed(&self) -> bool {
        self.file.survey.typed
    }

    fn receiver(&self) -> Receiver {
        match self.facts.this.is_used() {
            false => Receiver::Unused,
            true if self.jumps.iter().all(|jump| jump.site.keeps_receiver) => Receiver::Same,
            true => Receiver::Varies,
        }
    }
}
