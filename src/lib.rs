//! Turns self tail calls in JavaScript and TypeScript into loops.
//!
//! [`transform`] takes text and gives text; [`pass`] does the same to an swc AST.
//!
//! ```
//! let source = "function gcd(a, b) { return b === 0 ? a : gcd(b, a % b); }";
//! let output = tailloop::transform(source, &tailloop::Options::default())?;
//! assert!(output.code.contains("continue _function;"));
//! assert!(output.functions[0].looped);
//! # Ok::<(), tailloop::Error>(())
//! ```

mod analysis;
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "maps")]
mod maps;
mod pass;
mod report;
mod rewrite;
mod source;
mod syntax;

pub use analysis::Mode;
pub use pass::{Host, pass};
pub use report::{Call, Diagnostic, Error, Form, Function, Label, Location};
pub use source::{
    Explanation, MAX_SOURCE_BYTES, Options, Output, STACK_BYTES, SourceMap, explain, transform,
    with_ast,
};
