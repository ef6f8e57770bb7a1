//! Turns self tail calls in JavaScript and TypeScript into loops.
//!
//! [`transform`] takes text and gives text, [`explain`] only says what that would do, and [`pass`]
//! does it to an swc AST.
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
mod options;
mod parse;
mod pass;
mod report;
mod rewrite;
mod source;
mod syntax;

pub use analysis::Mode;
pub use options::Options;
pub use pass::{Host, pass};
pub use report::{
    Call, Cycle, Diagnostic, Error, Explanation, Form, Function, Label, Location, Member, Output,
    SourceMap,
};
pub use source::{explain, transform};
