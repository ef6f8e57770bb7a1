//! What a body has become once its self calls are yields.

use swc_ecma_ast::*;

use crate::rewrite::build::number;

/// Recursion that goes deeper than this is taken to be endless. helpers.ts has it for generators.
const MOST_LEVELS: usize = 2_100_000;

#[derive(Default)]
pub struct Converted {
    /// The declaration of its temporaries.
    pub temporaries: Option<Stmt>,
    pub yields: usize,
    /// The most entries that iterations and callbacks put between it and the next level.
    pub entries_between: usize,
}

impl Converted {
    /// The most entries that the driver may hold.
    pub fn limit(&self) -> Expr {
        number(MOST_LEVELS * (1 + self.entries_between))
    }
}
