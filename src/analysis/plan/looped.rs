//! The plan for a function whose self calls are to be jumps.

use rustc_hash::FxHashMap;
use swc_atoms::Atom;
use swc_common::Span;
use swc_ecma_ast::Ident;

use crate::{
    analysis::scopes::facts::{ArgumentRead, Capture},
    syntax::call::Via,
};

pub struct Loop {
    pub function: Span,
    pub form: Form,
    /// The calls to turn into jumps.
    pub jumps: FxHashMap<Span, Jump>,
    pub carried: Carried,
    /// Where to capture the closure, if a jump is guarded.
    pub capture: Option<Capture>,
    /// Present if the output may be type-checked.
    pub typing: Option<Typing>,
}

impl Loop {
    /// The `this` expressions that must read the round's receiver.
    pub fn this_uses(&self) -> &[Span] {
        match &self.form {
            Form::Inline(inline) => &inline.this_uses,
            Form::Stepped(_) => &[],
        }
    }

    /// The expressions that must read the round's arguments.
    pub fn argument_reads(&self) -> &[(Span, ArgumentRead)] {
        match &self.form {
            Form::Inline(inline) => &inline.argument_reads,
            Form::Stepped(_) => &[],
        }
    }

    pub fn pins(&self) -> &[Pin] {
        match &self.form {
            Form::Inline(Inline { closures: Closures::Pinned(pins), .. }) => pins,
            Form::Inline(_) | Form::Stepped(_) => &[],
        }
    }

    /// Every node that the plan changes.
    pub fn places(&self) -> impl Iterator<Item = &Span> {
        (self.jumps.keys().chain([&self.function]))
            .chain(self.this_uses())
            .chain(self.argument_reads().iter().map(|(span, _)| span))
            .chain(&self.carried.new_target_uses)
            .chain(self.pins().iter().map(|pin| &pin.closure))
    }
}

#[derive(Clone, Copy)]
pub struct Jump {
    /// The place of `f` or `a.m`.
    pub function: Span,
    pub via: Via,
    /// It jumps only if the callee turns out to be this very closure.
    pub guarded: bool,
}

/// What travels from a jump to the next round, and how.
#[derive(Default)]
pub struct Carried {
    pub arguments: Arguments,
    /// The parameters that every jump passes on unchanged. They stay where they are.
    pub shared_parameters: Vec<Atom>,
    pub first_arguments: FirstArguments,
    pub receiver: Receiver,
    pub new_target_uses: Vec<Span>,
}

/// What a round's `arguments` must hold.
#[derive(Default, PartialEq, Eq)]
pub enum Arguments {
    #[default]
    Unused,
    /// Every jump passes one of these numbers of them, so each can travel in a variable.
    Counted(Vec<usize>),
    /// They travel in an array.
    Listed,
    /// In an inline loop: only these are read, and each has a variable.
    Picked(Vec<ArgumentRead>),
    /// In an inline loop: a jump makes an `arguments` object.
    Gathered,
}

/// How the first round's arguments get into the carriers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum FirstArguments {
    /// The carriers are the parameters: `function f(_x)`.
    #[default]
    InCarriers,
    /// `function f(n) { var _x = n;`
    Copied,
    /// A generator binds its parameters when it is called, before its body starts. So the signature
    /// stays as it is, and there is a carrier for each name that it binds.
    Bound,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Receiver {
    #[default]
    Unused,
    /// Every round has the `this` of the first.
    Same,
    Varies,
    /// It varies, and the jump must make an object of it as a sloppy function would.
    VariesBoxed,
}

impl Receiver {
    pub fn varies(self) -> bool {
        matches!(self, Self::Varies | Self::VariesBoxed)
    }
}

pub enum Form {
    Inline(Inline),
    Stepped(Stepped),
}

pub struct Inline {
    /// The loop tests Babel's `_again`, which takes a slot of the stack frame.
    pub has_flag: bool,
    /// A round declares its parameters with `let`.
    pub is_lexical: bool,
    pub closures: Closures,
    /// The variables that each round starts without a value.
    pub resets: Vec<Ident>,
    pub written_parameters: Vec<Atom>,
    /// The `this` expressions that must read the round's receiver.
    pub this_uses: Vec<Span>,
    pub argument_reads: Vec<(Span, ArgumentRead)>,
    pub falls_off: bool,
}

/// How the closures of an inline round come to have variables of their own.
pub enum Closures {
    /// Each of these gets a copy of what it keeps. The others keep nothing of their round.
    Pinned(Vec<Pin>),
    /// The loop's block makes its `let` and `const` anew.
    BlockScoped,
    /// The same, and a compiler needs to be shown that a closure keeps one.
    BlockScopedWithHint,
}

/// A function expression, and the variables of its round that it keeps.
pub struct Pin {
    pub closure: Span,
    pub inferred_name: Option<Atom>,
    pub variables: Vec<Ident>,
    pub keeps_this: bool,
    pub keeps_new_target: bool,
}

pub struct Stepped {
    pub is_arrow: bool,
    /// `arguments.callee` must be the function, not the step.
    pub restores_callee: bool,
    /// Only the first step gives the result.
    pub drops_later_results: bool,
    /// A closure may outlive the call, and it sees the carriers.
    pub has_closures: bool,
}

/// What tsc knows about the function, and must still know about its loop.
pub struct Typing {
    /// A self call is checked against these very parameter types: there are no overloads, no type
    /// parameters that could differ, and no type that the function only has from where it stands.
    pub has_one_signature: bool,
    /// Its return type may come from where it stands.
    pub is_contextual: bool,
    /// The variable that it has its type from, if the body can see that.
    pub variable: Option<Atom>,
    pub expects_errors_in_signature: bool,
    /// Some `return` other than a jump gives a value.
    pub has_result: bool,
    pub unread_parameters: Vec<Atom>,
}
