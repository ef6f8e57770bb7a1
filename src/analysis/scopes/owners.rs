//! What a guard must know about the class or object literal that its method is read from.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast::PropName;

use crate::syntax::{call::member, is_name, key_name, peel};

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
    /// The last getter of each name, or of any name. One that replaced a method must not run.
    getters: FxHashMap<(Span, Option<Atom>), (Owner, BytePos)>,
}

impl Owners {
    pub fn note_getters<'a>(
        &mut self,
        span: Span,
        owner: Owner,
        keys: impl Iterator<Item = &'a PropName>,
    ) {
        for key in keys {
            let name = key_name(key).cloned();
            let computed = key.as_computed().map(|key| peel(&key.expr));
            let is_symbol = |key| member(key).is_some_and(|key| is_name(&key.obj, "Symbol"));
            if name.is_some() || computed.is_some_and(|key| !is_symbol(key)) {
                self.getters.insert((span, name), (owner, key.span_lo()));
            }
        }
    }

    /// What the owner at `span` is, if its `method`, called `key`, cannot be read from it.
    pub fn withholding(&self, span: Span, key: &Atom, method: Span) -> Option<Owner> {
        let mut getters = [Some(key.clone()), None]
            .into_iter()
            .filter_map(|name| self.getters.get(&(span, name)));
        let replacing = getters.find(|(_, getter)| *getter > method.lo).map(|(owner, _)| owner);
        self.suspending.get(&span).or(replacing).copied()
    }
}
