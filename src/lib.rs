//! Turns self tail calls in JavaScript and TypeScript into loops.
//!
//! [`transform`] takes text and gives text; [`pass`] does the same to an swc AST.

mod pass;
mod report;
mod source;

pub use pass::{Host, Mode, pass};
pub use report::{Call, Diagnostic, Error, Form, Function, Label, Location};
pub use source::{Explanation, Options, Output, SourceMap, explain, transform, with_ast};
