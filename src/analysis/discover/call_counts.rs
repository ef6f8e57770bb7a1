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
pub struct CallCounts {
    counts: FxHashMap<Atom, Count>,
    /// `exports.f()` and `kids.map(f)` count too, though only a marker can change them.
    is_thorough: bool,
}

#[derive(Clone, Copy, Default)]
struct Count {
    all: usize,
    /// `f()` and `this.f()`. Any other can reach only a property or a marked function.
    direct: usize,
}

impl CallCounts {
    pub fn new(is_thorough: bool) -> Self {
        Self { counts: FxHashMap::default(), is_thorough }
    }

    pub fn add(&mut self, call: &Invocation) {
        let callback = self.is_thorough.then(|| call.iterated_callback()).flatten();
        for function in call.functions().map(|(function, _)| function).chain(callback) {
            if let Some(count) = last_name(function).and_then(|name| self.counts.get_mut(name)) {
                let is_own = function.is_ident()
                    || member(function).is_some_and(|it| peel(&it.obj).is_this());
                count.all += 1;
                count.direct += usize::from(is_own || self.is_thorough);
            }
        }
    }

    /// The calls so far that could reach the function.
    pub fn of(&mut self, definition: &Definition) -> usize {
        let counts = definition.names().map(|name| *self.counts.entry(name.clone()).or_default());
        counts.map(|count| if definition.key.is_some() { count.all } else { count.direct }).sum()
    }
}
