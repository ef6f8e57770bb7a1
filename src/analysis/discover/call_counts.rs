//! Counts calls by the name that they end in. If the count of a function's name rises while the walk
//! is inside it, the function may call itself.

use rustc_hash::FxHashMap;
use swc_atoms::Atom;

use super::definition::Definition;
use crate::syntax::{
    call::{Invocation, last_name, member},
    peel,
};

/// Has an entry only for the names of functions.
#[derive(Default)]
pub struct CallCounts(FxHashMap<Atom, Count>);

#[derive(Clone, Copy, Default)]
struct Count {
    all: usize,
    /// `f()` and `this.f()`. Any other can reach only a property or a marked function.
    direct: usize,
}

impl CallCounts {
    pub fn add(&mut self, call: &Invocation) {
        for (function, _) in call.functions() {
            if let Some(count) = last_name(function).and_then(|name| self.0.get_mut(name)) {
                count.all += 1;
                count.direct +=
                    usize::from(member(function).is_none_or(|member| peel(&member.obj).is_this()));
            }
        }
    }

    /// The calls so far that could reach the function.
    pub fn of(&mut self, definition: &Definition) -> usize {
        let counts = definition.names().map(|name| *self.0.entry(name.clone()).or_default());
        counts.map(|count| if definition.key.is_some() { count.all } else { count.direct }).sum()
    }
}
