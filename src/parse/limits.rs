//! Keeps large and deep input from overflowing the stack.

use swc_common::Span;

/// The largest source that is accepted.
pub const MAX_SOURCE_BYTES: usize = 256 << 20;

/// A thread with this much stack left transforms a file of up to 1 MiB without making a new stack.
pub const STACK_BYTES: usize = stack_for(1 << 20);

/// What the parser may use of that, which is enough for 5,000 levels of anything.
pub const PARSER_STACK_BYTES: usize = 48 << 20;

pub const MAX_ELSE_IFS: usize = 10_000;

/// The limit that a file is past.
#[derive(Clone, Copy)]
pub enum Limit {
    Depth(Span),
    Rereading(Span),
    Size,
    /// The system refuses a stack of this many bytes.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    Memory(usize),
}

/// Address space, of which little is ever touched. Walks stop at a fixed depth, but dropping a tree
/// does not, and `a+a+…` grows a level every two bytes.
pub const fn stack_for(source_bytes: usize) -> usize {
    (128_usize << 20).saturating_add(source_bytes.saturating_mul(32))
}

/// How many bytes the parser may read again, after a guess that failed.
pub fn most_rereading(source_bytes: usize) -> u64 {
    (4 << 20) + 16 * source_bytes as u64
}

/// Calls `run` on a stack that is large enough for `source`.
pub fn within<T>(source: &str, run: impl FnOnce() -> T) -> Result<T, Limit> {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(Limit::Size);
    }
    on_stack(stack_for(source.len()), run)
}

/// The engine's own stack would end first. It traps, and the npm package takes over.
#[cfg(target_family = "wasm")]
fn on_stack<T>(_: usize, run: impl FnOnce() -> T) -> Result<T, Limit> {
    Ok(run())
}

#[cfg(not(target_family = "wasm"))]
fn on_stack<T>(bytes: usize, run: impl FnOnce() -> T) -> Result<T, Limit> {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    // stacker has no other way than a panic to say that it got no memory.
    let mut has_started = false;
    let start = || {
        has_started = true;
        run()
    };
    let result = catch_unwind(AssertUnwindSafe(|| stacker::maybe_grow(bytes, bytes, start)));
    result.map_err(|panic| if has_started { resume_unwind(panic) } else { Limit::Memory(bytes) })
}

/// Tells recursive code when it has used up a number of bytes of stack.
#[derive(Clone, Copy)]
pub struct StackBudget {
    floor: usize,
}

impl StackBudget {
    pub const SPENT: Self = Self { floor: usize::MAX };

    /// Counts from the caller's frame.
    pub fn new(bytes: usize) -> Self {
        Self { floor: stack_address().saturating_sub(bytes) }
    }

    #[inline(always)]
    pub fn is_spent(self) -> bool {
        stack_address() <= self.floor
    }
}

#[inline(always)]
fn stack_address() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
}
