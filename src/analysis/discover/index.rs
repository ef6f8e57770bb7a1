//! Where each name occurs, so that the second walk can skip the statements that have none of its
//! names. On a large file, a walk is mostly spent waiting for memory.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};
use swc_atoms::Atom;
use swc_common::BytePos;

use crate::syntax::Text;

/// Identifiers, by hash. A collision costs only a visit.
pub struct Index(Vec<(u32, BytePos)>);

impl Index {
    pub fn new(text: Text) -> Self {
        Self(Vec::with_capacity(text.source.len() / 8))
    }

    pub fn add(&mut self, name: &Atom, position: BytePos) {
        self.0.push((hash(name), position));
    }

    /// The places of `names`.
    pub fn places(&self, names: impl Iterator<Item = Atom>) -> impl Iterator<Item = BytePos> {
        let wanted: FxHashSet<_> = names.map(|name| hash(&name)).collect();
        self.0.iter().filter(move |(hash, _)| wanted.contains(hash)).map(|&(_, position)| position)
    }
}

fn hash(name: &Atom) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}
