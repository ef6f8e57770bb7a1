//! Everything that the rewrite needs to know about a function. A plan can always be carried out.

use rustc_hash::FxHashMap;
use swc_atoms::Atom;
use swc_common::Span;
use swc_ecma_ast::Ident;

use super::{facts::Place, holder::Home};
use crate::syntax::call::Via;

pub struct Plan {
    pub function: Span,
    pub shape: Shape,
    /// The calls to turn into jumps.
    pub jumps: FxHashMap<Span, Jump>,
    /// `this` differs from round to round.
    pub receiver_varies: bool,
    pub uses_this: bool,
    pub new_target_uses: Vec<Span>,
    /// A generator binds its parameters when it is called, before its body starts.
    pub binds_eagerly: bool,
    /// Where to capture the closure, if a jump is guarded.
    pub capture: Option<(Home, Place)>,
    /// A final spread may become a destructuring assignment. In ES5 that reads past the end.
    pub destructures_spreads: bool,
    pub expects_errors_in_signature: bool,
    pub contextually_typed: bool,
}

pub enum Shape {
    Inline(Inline),
    Stepped(Stepped),
}

pub struct Inline {
    /// Each round has bindings of its own, made with `let`.
    pub fresh_bindings: bool,
    /// The parameters that every jump passes on unchanged. They stay where they are.
    pub shared_parameters: Vec<Atom>,
    /// The variables that each round starts without a value.
    pub resets: Vec<Ident>,
    pub written_parameters: Vec<Atom>,
    /// The `this` expressions that must read the round's receiver.
    pub this_uses: Vec<Span>,
    /// The function may be sloppy, so a receiver must become an object.
    pub boxes_receiver: bool,
    pub falls_off: bool,
}

pub struct Stepped {
    pub is_arrow: bool,
    pub arguments: Arguments,
    /// `arguments.callee` must be the function, not the step.
    pub restores_callee: bool,
}

/// What the step's `arguments` must hold.
#[derive(PartialEq, Eq)]
pub enum Arguments {
    Unused,
    /// Every jump passes one of these numbers of them, so each can travel in a variable.
    Counted(Vec<usize>),
    /// They travel in an array.
    Listed,
}

#[derive(Clone, Copy)]
pub struct Jump {
    pub via: Via,
    /// It jumps only if the callee turns out to be this very closure.
    pub guarded: bool,
}
