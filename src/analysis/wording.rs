//! Each reason in words. The help must work when it is followed, so it names a marker only if that
//! would be accepted, and states the condition of any change that alters behaviour.

use swc_common::Span;
use swc_ecma_ast::BinaryOp;

use super::{
    discover::tags::MarkerKind,
    reason::{Cleanup, Pending, Reason, Unsafe, Unsupported},
    verdict::Broken,
};

/// The function that a reason is about.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub name: &'a str,
    pub marker: Option<MarkerKind>,
    /// The marker that would be accepted.
    pub suggestion: Option<MarkerKind>,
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

const KEEP_A_LIST: &str = "keep the work that is still to do in a list, and loop over that";

impl Broken {
    pub fn wording(&self) -> Wording {
        let Self { name, marker, suggestion, .. } = self;
        let mut wording =
            self.reason.wording(Subject { name, marker: Some(*marker), suggestion: *suggestion });
        if self.may_be_namesake {
            wording.help += &format!(
                "; if this is another object's `{name}`, put `/* @notailrec */` before the call"
            );
        }
        wording
    }
}

impl Reason {
    pub fn wording(&self, Subject { name, marker, suggestion }: Subject) -> Wording {
        let mut wording = self.without_suggestion(name, marker.map_or("", MarkerKind::spelling));
        if let Some(suggestion) = suggestion.map(MarkerKind::spelling) {
            let offer = match marker {
                Some(marker) => format!("write `{suggestion}` in place of `{}`", marker.spelling()),
                None => format!("mark the function `/** {suggestion} */`"),
            };
            wording.help = format!("{offer}, or {}", wording.help);
        }
        wording
    }

    /// The help is what to do by hand.
    fn without_suggestion(&self, name: &str, marker: &str) -> Wording {
        let call = format!("this call of `{name}`");
        match self {
            Self::NotTail(pending) => pending.wording(&call),
            Self::Cleanup(cleanup, span) => cleanup.wording(&call, *span),
            Self::Unsupported(unsupported) => unsupported.wording(name),
            Self::Unsafe(place) => place.wording(name, &call),
            Self::ResultDropped(span) => Wording::new(
                "result-dropped",
                format!("the result of {call} is dropped, and a loop would return it"),
                "if the caller should get that value, put `return` before the call",
            )
            .because(*span, "the function returns a value here"),
            Self::NestedFunction(span) => Wording::new(
                "nested-function",
                format!("{call} is made by an inner function"),
                KEEP_A_LIST,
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
                format!("`{name}` is decorated"),
                "if its calls need not pass through the decorator, move the recursion into a private method",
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
                "give it a name of its own and call that, if its calls need not see the other",
            )
            .because(*span, "the name is written here"),
            Self::Overridable => Wording::new(
                "overridable",
                format!("{call} goes through a property, which may hold another function"),
                "if nothing overrides it, move the recursion into a function that calls itself by name",
            ),
            Self::Timing => Wording::new(
                "timing",
                format!("looping {call} would change when promises settle or iterators run"),
                "write it as a loop",
            ),
            Self::StackProbe => Wording::new(
                "stack-probe",
                format!("every path through `{name}` recurses, so a loop would never end"),
                "if it is meant to run until something throws, write it as a loop",
            ),
            Self::OptedOut(span) => Wording::new(
                "opted-out",
                format!("`{name}` is marked `@notailrec`"),
                "remove the marker, if the function may change",
            )
            .because(*span, "marked here"),
            Self::CallOptedOut(span) => Wording::new(
                "call-opted-out",
                format!("{call} is marked `@notailrec`"),
                "remove the marker, if the call may change",
            )
            .because(*span, "marked here"),
            Self::PassedOn(taker) => Wording::new(
                "passed-on",
                format!("`{name}` recurses as a callback of `{taker}`, which tailloop leaves as it is"),
                match marker {
                    "@stacksafe" => "if it is called at once for each item, call it from a `for…of` loop",
                    _ => KEEP_A_LIST,
                },
            ),
            Self::Getter => Wording::new(
                "getter",
                format!("`{name}` is a getter that reads itself, which tailloop leaves as it is"),
                "move the recursion into a function, and call that from the getter",
            ),
            Self::Wrapped(wrapper) => Wording::new(
                "wrapped",
                format!("`{name}` recurses through what `{wrapper}` makes of it, which tailloop leaves as it is"),
                format!("if its calls need not pass through that, name the function: `{wrapper}(function {name}(…) {{…}})`"),
            ),
            Self::Misspelt => Wording::new(
                "misspelt-marker",
                format!("this marker is spelt `{marker}`"),
                "write it in lower case",
            ),
            Self::Unmarked => Wording::new(
                "unmarked",
                format!("`{name}` is not marked, and the mode is `annotated`"),
                "use the mode `all`",
            ),
            Self::NoSelfCall => Wording::new(
                "no-self-call",
                format!("`{name}` is marked `{marker}`, but never calls itself"),
                "remove the marker; `new`, another object's method, and a name that an inner declaration hides do not count",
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
    fn wording(self, call: &str) -> Wording {
        let not_tail = |what: &str, help: &str| {
            Wording::new("not-tail", format!("{call} is not in tail position: {what}"), help)
        };
        let waits =
            |what: &str, span: Span, label: &str| not_tail(what, KEEP_A_LIST).because(span, label);
        match self {
            Self::Operator(op, span) | Self::Folds(op, span) => {
                let help = match self {
                    Self::Folds(BinaryOp::Mul, _) => "carry the product in a parameter",
                    Self::Folds(..) => {
                        "carry what `+` has built so far in a parameter, in the same order"
                    }
                    _ => KEEP_A_LIST,
                };
                not_tail(&format!("`{op}` waits for its result"), help)
                    .because(span, "this runs after the call returns")
            }
            Self::Argument(span) => {
                waits("its result goes into another call", span, "this is called after it returns")
            }
            Self::Test(span) => {
                waits("its result decides what runs next", span, "this test waits for it")
            }
            Self::Stored(span) => {
                waits("its result is stored", span, "this is assigned after it returns")
            }
            Self::Value(span) => waits("its result is used further", span, "this waits for it"),
            Self::Later(span) => {
                waits("another expression follows it", span, "this runs after it returns")
            }
            Self::Statements => not_tail("the function goes on after it", KEEP_A_LIST),
            Self::Unawaited => not_tail(
                "it is not awaited",
                "if the caller should wait for it, write `await` before it",
            ),
            Self::Unstarted => not_tail(
                "it only makes a generator",
                "if its items should be passed on, write `yield*` before it",
            ),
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
                "if this `try` need not cover later rounds, move the call after it",
            ),
            Self::Finally => (
                "in-try",
                "a `catch` block that has a `finally`",
                "this runs after the call returns",
                "if this `try` need not cover later rounds, move the call after it",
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
                "if it is called at once for each item, use `for…of` or an array's own `map` or `forEach`",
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
