//! Where each name occurs, so that the second walk can skip the statements that have none of its
//! names. On a large file, a walk is mostly spent waiting for memory.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};
use swc_atoms::Atom;
use swc_common::BytePos;

use crate::{analysis::settings::Settings, syntax::Targets};

/// Identifiers, by hash. A collision costs only a visit.
/// Absent where spans do not nest, since nothing can be skipped there.
pub struct Index(Option<Vec<(u32, BytePos)>>);

impl Index {
    pub fn new(settings: Settings) -> Self {
        Self(settings.spans_nest.then(|| Vec::with_capacity(settings.text.source.len() / 8)))
    }

    pub fn add(&mut self, name: &Atom, position: BytePos) {
        if let Some(all) = &mut self.0 {
            all.push((hash(name), position));
        }
    }

    /// The places of `names`, and `others`.
    pub fn targets(
        self,
        names: impl Iterator<Item = Atom>,
        others: impl Iterator<Item = BytePos>,
    ) -> Targets {
        let wanted: FxHashSet<_> = names.map(|name| hash(&name)).collect();
        let found = self.0.iter().flatten().filter(|(hash, _)| wanted.contains(hash));
        Targets::new(found.map(|&(_, position)| position).chain(others), self.0.is_some())
    }
}

fn hash(name: &Atom) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}
