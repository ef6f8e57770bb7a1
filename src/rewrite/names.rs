//! Names that nothing in the file uses, numbered as Babel numbers them: `_x`, `_x2`, `_x3`.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;

pub struct Names<'a> {
    taken: &'a FxHashSet<Atom>,
    source: &'a str,
    /// For each stem, the free names found so far and the last number tried.
    free: RefCell<FxHashMap<Atom, (Vec<Atom>, usize)>>,
    captures: Cell<usize>,
    fingerprint: OnceCell<u64>,
}

impl<'a> Names<'a> {
    pub fn new(taken: &'a FxHashSet<Atom>, source: &'a str) -> Self {
        let (free, captures, fingerprint) = Default::default();
        Self { taken, source, free, captures, fingerprint }
    }

    /// Every function can use the same ones, since none refers to the temporaries of another.
    pub fn nth(&self, stem: &str, index: usize) -> Atom {
        let mut free = self.free.borrow_mut();
        let (names, number) = free.entry(stem.into()).or_default();
        while names.len() <= index {
            *number += 1;
            let name = if *number == 1 { stem.into() } else { format!("{stem}{number}").into() };
            names.extend((!self.taken.contains(&name)).then_some(name));
        }
        names[index].clone()
    }

    /// A name for a captured closure.
    pub fn capture(&self, is_global: bool) -> Atom {
        let name = self.nth("_self", self.captures.replace(self.captures.get() + 1));
        self.at_top(name, is_global)
    }

    /// The name of a helper.
    pub fn shared(&self, stem: &str, is_global: bool) -> Atom {
        self.at_top(self.nth(stem, 0), is_global)
    }

    /// A global name must differ from those of other scripts too.
    fn at_top(&self, name: Atom, is_global: bool) -> Atom {
        if !is_global {
            return name;
        }
        // FNV-1a, which gives the same name on every platform.
        let hash = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let fingerprint = || self.source.bytes().fold(0xcbf2_9ce4_8422_2325, hash);
        format!("{name}_{:016x}", self.fingerprint.get_or_init(fingerprint)).into()
    }
}
