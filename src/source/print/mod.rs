//! Prints a rewritten tree into the text that it was parsed from.
//!
//! The user's code is never printed, only copied, so it keeps its comments, types and layout.
//! `collect` finds the generated nodes in the tree and has `emit` write each into a `Patch`. `splice`
//! copies the source with the patches in place, as `layout` says it is laid out, and `map` maps that.

mod collect;
mod emit;
mod layout;
mod map;
mod patch;
mod splice;

pub use layout::Layout;
pub use map::mappings;
pub use splice::{Spliced, untouched};
use swc_ecma_ast::Program;

/// `layout` must be of the tree as it was before the rewrite.
pub fn print(program: &Program, layout: &Layout, is_mapped: bool) -> Spliced {
    splice::splice(layout, is_mapped, |write| collect::each_patch(program, layout, write))
}
