//! The plan for a function whose self calls are to wait on the heap.

use rustc_hash::FxHashMap;
use swc_common::Span;
use swc_ecma_ast::Ident;

use crate::{analysis::scopes::facts::Capture, syntax::call::Via};

pub struct Stacksafe {
    pub function: Span,
    /// The calls that lead to the function.
    pub calls: FxHashMap<Span, SafeCall>,
    /// Where to capture the closure, if a call is guarded.
    pub capture: Option<Capture>,
    pub is_typed: bool,
    /// A generator needs none, since it can be suspended as it is.
    pub twin: Option<Twin>,
}

#[derive(Clone, Copy)]
pub enum SafeCall {
    /// `f(…)`. If it is guarded, the callee may turn out to be another function.
    Itself { via: Via, is_guarded: bool },
    /// `kids.map(f)`
    WithItself { is_guarded: bool },
    /// `kids.map((kid) => f(kid))`. A closed callback keeps nothing of the call that makes it.
    WithCallback { is_closed: bool },
}

/// A copy of the body as a generator, which takes over when the recursion gets deep.
pub struct Twin {
    pub body: NativeBody,
    /// Where to capture the object that `super` starts from, if the function uses that.
    pub home: Option<Capture>,
    /// A write to `arguments[0]` may write the first parameter, as in sloppy code.
    pub maps_arguments: bool,
    /// `arguments.callee` must be the function, not the twin.
    pub restores_callee: bool,
    /// The parameters that a closure keeps, which the twin's closures must not keep alive.
    pub kept_parameters: Vec<Ident>,
    pub unwinding: Unwinding,
}

/// What an exception does in a level that it passes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unwinding {
    #[default]
    Nothing,
    /// It closes the iterator of a `for…of` or a pattern.
    Closes,
    /// A `try` or a `using` sees it.
    Catches,
}

/// What becomes of the body as it was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NativeBody {
    /// It runs while the recursion is shallow.
    Runs,
    /// Only the twin may run, but tsc still checks this one.
    IsOnlyChecked,
    IsDropped,
}
