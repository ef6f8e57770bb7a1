//! Why a self call stays a call, or a marker is an error. Each reason has a stable code in
//! wording.rs, and an entry in docs/diagnostics.md.

use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast::{BinaryOp, Expr};

#[derive(Clone, Debug)]
pub enum Reason {
    NotTail(Pending),
    /// The call is a statement, and this `return` gives a value.
    ResultDropped(Span),
    Cleanup(Cleanup, Span),
    NestedFunction(Span),
    DynamicScope(Span),
    Decorated(Span),
    Directive(Span),
    PatchedCall(Span),
    SuperReceiver(Span),
    /// The loop would take more stack, and this way back into the function would pay for it.
    WouldDeepen(Span),
    Unsupported(Unsupported),
    Unsafe(Unsafe),
    Reassigned(Option<Span>),
    Overridable,
    Timing,
    StackProbe,
    OptedOut(Span),
    CallOptedOut(Span),
    /// The function is an argument of this one.
    PassedOn(Atom),
    Getter,
    /// Its name holds what this function makes of it.
    Wrapped(Atom),
    Unmarked,
    NoSelfCall,
    MutualRecursion(Atom, Span),
    StrayMarker,
    Misspelt,
    ConflictingMarkers(Span),
}

/// What is left to do when a call returns.
#[derive(Clone, Copy, Debug)]
pub enum Pending {
    /// The operator lies in the gap between its operands.
    Operator(BinaryOp, Span),
    /// The same, where a parameter could gather the other operands.
    Folds(BinaryOp, Span),
    Argument(Span),
    Test(Span),
    Stored(Span),
    Value(Span),
    Later(Span),
    Statements,
    Unawaited,
    Unstarted,
}

#[derive(Clone, Copy, Debug)]
pub enum Cleanup {
    Try,
    Finally,
    ForOf,
    Using,
}

#[derive(Clone, Copy, Debug)]
pub enum Unsupported {
    CallShape,
    Capture,
    Parameters,
    Syntax,
    /// The function needs the stepped form, which cannot provide this.
    Step(Span),
    /// The function needs a twin, in which this would mean something else.
    Twin(Span),
}

/// Where `@stacksafe` cannot take a call off the stack.
#[derive(Clone, Copy, Debug)]
pub enum Unsafe {
    InFunction(Span),
    InDefault,
    Constructs,
    Async,
    NotDelegated,
}

impl Pending {
    pub fn operator(op: BinaryOp, left: &Expr, right: &Expr) -> Self {
        Self::Operator(op, Span::new(left.span_hi(), right.span_lo()))
    }
}
