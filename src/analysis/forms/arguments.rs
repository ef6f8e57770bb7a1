//! When variables can stand for `arguments` in an inline loop. Compilers lower default and rest
//! parameters to such reads, and a step would slow those functions down even where they do not recurse.
//!
//! ```js
//! var total = arguments.length > 1 ? arguments[1] : 0;
//! for (var i = 1; i < arguments.length; i++) rest[i - 1] = arguments[i];
//! ```

use std::collections::BTreeSet;

use swc_common::Span;

use super::Looping;
use crate::{
    analysis::{
        plan::{Arguments, Carried, FirstArguments},
        scopes::facts::{ArgumentRead, Facts},
    },
    syntax::call::Via,
};

impl Looping<'_> {
    /// Notes how the arguments travel, and gives the expressions to replace. Nothing if that is not exact.
    pub(super) fn stand_in_for_arguments(
        &self,
        carried: &mut Carried,
    ) -> Option<Vec<(Span, ArgumentRead)>> {
        let Facts { arguments, picked_arguments: picked, strict, .. } = self.facts;
        if !arguments.is_used() {
            return Some(Vec::new());
        }
        if self.needs_the_real_arguments() {
            return None;
        }
        // In sloppy code a jump would write `arguments[0]` along with the first parameter.
        if !strict {
            carried.first_arguments = FirstArguments::Copied;
        }
        let is_counted = self.jumps.iter().all(|jump| jump.site.arguments.is_some());
        if is_counted && picked.len() == arguments.uses.len() {
            let reads: BTreeSet<_> = picked.iter().map(|&(_, read)| read).collect();
            carried.arguments = Arguments::Picked(Vec::from_iter(reads));
            return Some(picked.clone());
        }
        // The jump may call `apply`, and other recursion would pay for the object.
        let is_patched =
            !is_counted && self.file.property_writes().to_builtin(Via::Apply).is_some();
        carried.arguments = Arguments::Gathered;
        (self.left.is_empty() && !is_patched)
            .then(|| arguments.uses.iter().map(|&span| (span, ArgumentRead::Object)).collect())
    }

    fn needs_the_real_arguments(&self) -> bool {
        let Facts {
            arguments, callee_exposed: escapes, arguments_written, strict, contains, ..
        } = self.facts;
        // `log(arguments)` or `arguments[0] = 1`
        let is_only_read =
            !escapes && !arguments_written && !self.file.may_read_callee(self.function, self.facts);
        // `() => arguments[0]` keeps its own round's. Any sloppy closure would keep the first round's alive.
        let is_kept = !arguments.keepers.is_empty() || (contains.closure && !strict);
        // A compiler moves such a body into another function.
        let is_moved = self.function.is_async || self.function.is_generator;
        !is_only_read
            || is_kept
            || is_moved
            || self.facts.shows_aliases()
            || self.positions.has_with
            || self.is_typed()
            || !self.has_simple_parameters()
            || arguments.uses.iter().any(|span| span.is_dummy())
    }
}
