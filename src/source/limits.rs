//! Keeps large and deep input from overflowing the stack.

use super::parse::Fault;
use crate::syntax::Text;

/// The largest source that is accepted.
pub const MAX_SOURCE_BYTES: usize = 256 << 20;

/// A thread with this much stack left transforms a file of up to 1 MiB without making a new stack.
pub const STACK_BYTES: usize = stack_for(1 << 20);

/// What the parser may use, which is enough for 5,000 levels of anything.
pub const PARSER_STACK_BYTES: usize = 48 << 20;

pub const MAX_ELSE_IFS: usize = 10_000;

/// Address space, of which little is ever touched. Walks stop at a fixed depth, but dropping a tree
/// does not, and `a+a+…` grows a level every two bytes.
const fn stack_for(source_bytes: usize) -> usize {
    (128_usize << 20).saturating_add(source_bytes.saturating_mul(32))
}

pub fn within<T>(text: Text, run: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    if text.source.len() > MAX_SOURCE_BYTES {
        return Err(Fault::TooLarge);
    }
    // WebAssembly cannot switch stacks. There the engine traps, and the package reports that.
    #[cfg(target_family = "wasm")]
    return run();
    #[cfg(not(target_family = "wasm"))]
    stacker::maybe_grow(stack_for(text.source.len()), stack_for(text.source.len()), run)
}
