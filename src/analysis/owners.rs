//! What a guard must know about the class or object literal that its method is read from.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::Span;
use swc_ecma_ast::PropName;

use crate::syntax::key_name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Class,
    Object,
}

#[derive(Default)]
pub struct Owners {
    /// Those that `yield` or `await`, and so cannot move into a function.
    pub suspending: FxHashMap<Span, Owner>,
    /// The classes declared at the top of a script.
    pub global: FxHashSet<Span>,
    /// A getter may have replaced the method of its name, and must not run.
    getters: FxHashMap<(Span, Atom), Owner>,
}

impl Owners {
    pub fn note_getters<'a>(
        &mut self,
        span: Span,
        owner: Owner,
        keys: impl Iterator<Item = &'a PropName>,
    ) {
        self.getters.extend(keys.filter_map(key_name).map(|name| ((span, name.clone()), owner)));
    }

    /// What the owner at `span` is, if the method `key` cannot be read from it.
    pub fn withholding(&self, span: Span, key: &Atom) -> Option<Owner> {
        self.suspending.get(&span).or(self.getters.get(&(span, key.clone()))).copied()
    }
}
