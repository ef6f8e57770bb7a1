//! Why a self call stays a call, or a marker is an error. Each reason has a stable code and an
//! entry in docs/diagnostics.md.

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
    Unmarked,
    NoSelfCall,
    MutualRecursion(Atom, Span),
    StrayMarker,
    ConflictingMarkers(Span),
}

/// What is left to do when a call returns.
#[derive(Clone, Copy, Debug)]
pub enum Pending {
    /// The operator lies in the gap between its operands.
    Operator(BinaryOp, Span),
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

/// A reason in words.
pub struct Wording {
    pub code: &'static str,
    pub message: String,
    pub cause: Option<(Span, String)>,
    pub help: String,
}

impl Wording {
    fn new(code: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { code, message: message.into(), cause: None, help: help.into() }
    }

    fn because(self, span: impl Into<Option<Span>>, label: impl Into<String>) -> Self {
        let span = span.into().filter(|span| !span.is_dummy());
        Self { cause: span.map(|span| (span, label.into())), ..self }
    }
}

const MARK_IT: &str = "mark the function `/** @tailrec */`";

impl Reason {
    /// `marker` is how the function is marked, or could be.
    pub fn wording(&self, name: &str, marker: &str) -> Wording {
        let call = format!("this call of `{name}`");
        match self {
            Self::NotTail(pending) => pending.wording(&call),
            Self::Cleanup(cleanup, span) => cleanup.wording(&call, *span),
            Self::Unsupported(unsupported) => unsupported.wording(name),
            Self::Unsafe(place) => place.wording(name, &call),
            Self::ResultDropped(span) => Wording::new(
                "result-dropped",
                format!("the result of {call} is dropped, and a loop would return it"),
                "put `return` before the call, or return no value anywhere",
            )
            .because(*span, "the function returns a value here"),
            Self::NestedFunction(span) => Wording::new(
                "nested-function",
                format!("{call} is made by an inner function"),
                format!("only a call in the body of `{name}` itself can jump to its start"),
            )
            .because(span.with_hi(span.lo), "the inner function starts here"),
            Self::DynamicScope(span) => Wording::new(
                "dynamic-scope",
                format!("{call} is in reach of `with` or a direct `eval`"),
                "drop the `with`, or call `eval` indirectly: `(0, eval)(code)`",
            )
            .because(span.with_hi(span.lo + swc_common::BytePos(4)), "this can change what any name means"),
            Self::Decorated(span) => Wording::new(
                "decorated",
                format!("`{name}` or its class is decorated"),
                "move the recursion into a function outside the class",
            )
            .because(*span, "a decorator can replace the method"),
            Self::Directive(span) => Wording::new(
                "directive",
                format!("`{name}` is under a directive for another compiler"),
                "move the recursion into a function without the directive",
            )
            .because(*span, "that compiler expects the code as it is written"),
            Self::PatchedCall(span) => Wording::new(
                "patched-call",
                format!("{call} depends on `call` or `apply`, which this file writes"),
                "call the function directly, and pass the receiver as a parameter",
            )
            .because(*span, "written here"),
            Self::SuperReceiver(span) => Wording::new(
                "super-receiver",
                format!("{call} may change `this`, which `super` would not follow"),
                "move the use of `super` into a method of its own",
            )
            .because(*span, "`super` always works on the first receiver"),
            Self::WouldDeepen(span) => Wording::new(
                "would-deepen",
                format!("looping {call} would make its other recursion overflow sooner"),
                "move closures, classes and `arguments` into a helper, or change fewer parameters",
            )
            .because(*span, "recursion through this would take more stack for each level"),
            Self::Reassigned(span) => Wording::new(
                "reassigned",
                format!("`{name}` may hold another function by the time of this call"),
                format!("{MARK_IT} to loop behind a check"),
            )
            .because(*span, "the name is written here"),
            Self::Overridable => Wording::new(
                "overridable",
                format!("{call} goes through a property, which may hold another function"),
                format!("{MARK_IT} to loop behind a check, or make it a private method"),
            ),
            Self::Timing => Wording::new(
                "timing",
                format!("looping {call} would change when promises settle or iterators run"),
                format!("{MARK_IT} to accept that"),
            ),
            Self::StackProbe => Wording::new(
                "stack-probe",
                format!("every path through `{name}` recurses, so a loop would never end"),
                format!("{MARK_IT} if it is meant to run until something throws"),
            ),
            Self::OptedOut(span) => Wording::new(
                "opted-out",
                format!("`{name}` is marked `@notailrec`"),
                "remove the marker to loop it",
            )
            .because(*span, "marked here"),
            Self::Unmarked => Wording::new(
                "unmarked",
                format!("`{name}` is not marked, and the mode is `annotated`"),
                MARK_IT,
            ),
            Self::NoSelfCall => Wording::new(
                "no-self-call",
                format!("`{name}` is marked `{marker}`, but never calls itself"),
                "remove the marker; `new`, and a name that an inner declaration hides, do not count",
            ),
            Self::MutualRecursion(partner, span) => Wording::new(
                "mutual-recursion",
                format!("`{name}` is marked `{marker}`, but recurses only through `{partner}`"),
                format!("merge `{name}` and `{partner}` into one function, with a parameter for whose turn it is"),
            )
            .because(*span, format!("`{partner}` leads back to `{name}`")),
            Self::StrayMarker => Wording::new(
                "stray-marker",
                format!("`{marker}` marks no function here"),
                "put it before a function, or the declaration, property or assignment that holds one",
            ),
            Self::ConflictingMarkers(span) => Wording::new(
                "conflicting-markers",
                format!("`{name}` is marked both `{marker}` and `@notailrec`"),
                "remove one of them",
            )
            .because(*span, "the other marker"),
        }
    }
}

impl Pending {
    pub fn operator(op: BinaryOp, left: &Expr, right: &Expr) -> Self {
        Self::Operator(op, Span::new(left.span_hi(), right.span_lo()))
    }

    fn wording(self, call: &str) -> Wording {
        let not_tail = |what: &str, help: &str| {
            Wording::new("not-tail", format!("{call} is not in tail position: {what}"), help)
        };
        let accumulate = "do that work before the call, and carry what it gives in a parameter";
        match self {
            Self::Operator(op, span) => {
                let help = match op {
                    BinaryOp::Mul => "carry the product in a parameter",
                    BinaryOp::Add => "carry the sum in a parameter",
                    _ => accumulate,
                };
                not_tail(&format!("`{op}` waits for its result"), help)
                    .because(span, "this runs after the call returns")
            }
            Self::Argument(span) => not_tail("its result goes into another call", accumulate)
                .because(span, "this is called after it returns"),
            Self::Test(span) => not_tail("its result decides what runs next", accumulate)
                .because(span, "this test waits for it"),
            Self::Stored(span) => {
                not_tail("its result is stored", "return the call instead of storing its result")
                    .because(span, "this is assigned after it returns")
            }
            Self::Value(span) => not_tail("its result is used further", accumulate)
                .because(span, "this waits for it"),
            Self::Later(span) => not_tail("another expression follows it", accumulate)
                .because(span, "this runs after it returns"),
            Self::Statements => not_tail(
                "the function goes on after it",
                "make the call the last step, or keep the work still to do in a list",
            ),
            Self::Unawaited => not_tail("it is not awaited", "write `await` or `return` before it"),
            Self::Unstarted => not_tail("it only makes a generator", "write `yield*` before it"),
        }
    }
}

impl Cleanup {
    fn wording(self, call: &str, span: Span) -> Wording {
        let (code, place, label, help) = match self {
            Self::Try => (
                "in-try",
                "a `try` block",
                "its `catch` or `finally` waits for the call",
                "move the call after the `try` statement",
            ),
            Self::Finally => (
                "in-try",
                "a `catch` block that has a `finally`",
                "this runs after the call returns",
                "move the call after the `try` statement",
            ),
            Self::ForOf => (
                "in-for-of",
                "a `for…of` loop",
                "this closes its iterator after the call returns",
                "break out of the loop first, or loop over indices",
            ),
            Self::Using => (
                "in-using",
                "the scope of a `using`",
                "this is disposed of after the call returns",
                "put the `using` in a block that ends before the call",
            ),
        };
        Wording::new(code, format!("{call} is in {place}"), help).because(span, label)
    }
}

impl Unsafe {
    fn wording(self, name: &str, call: &str) -> Wording {
        match self {
            Self::InFunction(span) => Wording::new(
                "nested-function",
                format!("{call} is made by an inner function that `@stacksafe` cannot suspend"),
                "call it from a `for…of` loop, or from a callback written in an array's `map` or `forEach`",
            )
            .because(span.shrink_to_lo(), "the inner function starts here"),
            Self::InDefault => Wording::new(
                "in-default",
                format!("{call} is in a parameter list"),
                "move the default into the body",
            ),
            Self::Constructs => Wording::new(
                "constructs",
                format!("`new {name}` makes an object, which only a real call can"),
                "recurse in a function that makes the objects with `new`",
            ),
            Self::Async => Wording::new(
                "async",
                format!("`{name}` is async, and {call} is not its last step"),
                "remove the marker, and put `await null;` before the call: that empties the stack",
            ),
            Self::NotDelegated => Wording::new(
                "not-delegated",
                format!("{call} makes a generator that `yield*` does not take over"),
                "pass its items on with `yield*`",
            ),
        }
    }
}

impl Unsupported {
    fn wording(self, name: &str) -> Wording {
        let unsupported = |what: &str, help: &str| {
            Wording::new("unsupported", format!("no loop behaves like `{name}`: {what}"), help)
        };
        match self {
            Self::CallShape => unsupported(
                "this call hides its receiver or its arguments",
                "put the receiver in a variable, and write the arguments out",
            ),
            Self::Capture => unsupported(
                "its check needs the closure, which cannot be captured where it is made",
                "give it or its class a declaration of its own, outside any `switch`, with any getters first",
            ),
            Self::Parameters => unsupported(
                "its parameters cannot be bound anew in each round",
                "move its defaults and patterns into the body",
            ),
            Self::Syntax => unsupported(
                "the file has syntax that is newer than this swc plugin",
                "upgrade the plugin",
            ),
            Self::Twin(span) => Wording::new(
                "unsupported",
                format!("no generator behaves like `{name}`"),
                "move this into a function of its own, or rename it",
            )
            .because(span, "this would mean something else there"),
            Self::Step(span) => unsupported(
                "its body must move into an inner function",
                "move closures and classes into a helper, and use rest parameters for `arguments`",
            )
            .because(span, "this would not work there"),
        }
    }
}
