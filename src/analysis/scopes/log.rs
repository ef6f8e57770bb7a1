//! The scopes, declarations and uses of names in a file, in the order of the text.

use swc_atoms::Atom;
use swc_common::{BytePos, Span};
use swc_ecma_ast::Ident;

use super::facts::{ScopeKind, SelfCall};

/// Names are resolved after the walk, because a declaration can follow its uses.
#[derive(Default)]
pub struct Log {
    pub scopes: Vec<Scope>,
    pub events: Vec<Event>,
}

#[derive(Default)]
pub struct Scope {
    /// The outermost scope of its function.
    pub function_scope: usize,
    /// The span of that function, and the number of functions around it.
    pub function: Span,
    pub depth: usize,
    /// Where its `case` labels stand, if it is a `switch`.
    pub cases: Vec<BytePos>,
    /// The loops of that function that it stands in.
    pub loops: usize,
    pub scope_kind: ScopeKind,
    /// The candidate whose parameters or body it holds.
    pub candidate: Option<usize>,
    pub declarations: Vec<(Ident, Declaration)>,
    /// A direct `eval` anywhere inside.
    pub eval: Option<Span>,
    /// `arguments[0] = …` may write a parameter.
    pub aliased: bool,
}

#[derive(Clone, Copy)]
pub enum Declaration {
    Parameter,
    Var,
    /// `catch (e) { var e; }`
    VarInCatch,
    Function(Span),
    Hoisted,
    Const,
    Lexical,
    Caught,
    OwnName(Span),
    Property,
}

pub enum Event {
    Enter(usize),
    Leave(usize),
    /// A candidate starts.
    Open(usize),
    Close(usize),
    Use {
        name: Atom,
        span: Span,
        function_scope: usize,
        access: Access,
    },
}

pub enum Access {
    Read,
    Write {
        loops: usize,
        /// The end of the code that makes the write.
        done_at: BytePos,
    },
    /// `nested_in` is the function that makes the call, whether or not that is the candidate.
    Call(Box<SelfCall>),
}

impl Log {
    pub fn leave(&mut self, scope: usize) {
        let is_idle = matches!(self.events.last(), Some(&Event::Enter(last)) if last == scope);
        if is_idle && self.scopes[scope].declarations.is_empty() {
            self.events.pop();
            self.scopes.pop();
        } else {
            self.events.push(Event::Leave(scope));
        }
    }
}
