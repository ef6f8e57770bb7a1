//! Where each name occurs, so that the second walk can skip the statements that have none of its
//! names. On a large file, a walk is mostly spent waiting for memory.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};
use swc_atoms::Atom;
use swc_common::BytePos;

/// Identifiers, property names and strings, by hash. A collision costs only a visit.
#[derive(Default)]
pub struct Index(Vec<(u32, BytePos)>);

impl Index {
    pub fn add(&mut self, name: &Atom, position: BytePos) {
        self.0.push((hash(name), position));
    }

    pub fn positions_of(self, names: impl Iterator<Item = Atom>) -> impl Iterator<Item = BytePos> {
        let wanted: FxHashSet<_> = names.map(|name| hash(&name)).collect();
        self.0
            .into_iter()
            .filter_map(move |(hash, position)| wanted.contains(&hash).then_some(position))
    }
}

fn hash(name: &Atom) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}
