//! What the second walk learns about one candidate.

use swc_atoms::Atom;
use swc_common::{BytePos, Span};
use swc_ecma_ast::{Ident, Pat};
use swc_ecma_visit::VisitWith;

use super::site::Site;
use crate::analysis::{discover::definition::CaptureSite, outline::receivers::Kinship};
use crate::syntax::{Mentions, call::Via};

#[derive(Default)]
pub struct Facts {
    pub calls: Vec<SelfCall>,
    /// `kids.map(f)`, `new f()` and `a.m()` in an inner `function`, which only `@stacksafe` looks for.
    pub other_uses: Vec<SelfCall>,
    /// The call and the callee of each of those, and of the namesakes that were dropped from them.
    pub sites: Vec<(Span, Span)>,
    /// Its parameters, then what its body declares at the top or by hoisting.
    pub locals: Vec<Local>,
    /// Where it reads a parameter, in order.
    pub parameter_reads: Vec<BytePos>,
    /// Which of its closures keeps which of its variables.
    pub kept: Vec<Kept>,
    pub contains: Contains,
    /// The functions that it declares, at any depth of blocks.
    pub functions: Vec<Atom>,
    pub this: Implicit,
    pub new_target: Implicit,
    pub arguments: Implicit,
    /// Those of its uses that are `arguments.length` or `arguments[0]`.
    pub picked_arguments: Vec<(Span, ArgumentRead)>,
    /// `arguments.callee` may be read.
    pub callee_exposed: bool,
    /// `arguments[i]`, with an index that is not a plain number.
    pub arguments_indexed: bool,
    /// `arguments[i] = …`
    pub arguments_written: bool,
    pub uses_super: Option<Span>,
    /// `this` as a type.
    pub this_type: Option<Span>,
    /// Strict under every reading of the file.
    pub strict: bool,
    /// A direct `eval` inside it, or a `with` around it.
    pub dynamic_scope: Option<Span>,
    pub asm: Option<Span>,
    pub scope_kind: ScopeKind,
}

impl Facts {
    /// In `function f(a = b) { var b }` the default means an outer `b`, and in the body it would not.
    pub fn body_hides_from(&self, params: &[&Pat]) -> bool {
        let mut names = Mentions::default();
        for param in params {
            param.visit_with(&mut names);
        }
        let mut in_body = self.locals.iter().filter(|local| !local.declared.parameter);
        in_body.any(|local| names.0.contains(local.name()))
    }

    /// Whether it could tell that a sloppy `arguments[0]` and the first parameter are one variable.
    pub fn shows_aliases(&self) -> bool {
        let writes = |local: &Local| {
            local.redeclares_parameter || (local.declared.parameter && local.written)
        };
        !self.strict
            && (self.callee_exposed || self.arguments_written || self.locals.iter().any(writes))
    }

    /// Its self calls, and then its other uses of itself.
    pub fn uses(&self) -> impl Iterator<Item = &SelfCall> {
        self.calls.iter().chain(&self.other_uses)
    }

    /// Only such a call can be a jump without a marker.
    pub fn has_certain_call(&self) -> bool {
        self.calls.iter().any(|call| call.callee == Callee::Certain)
    }

    pub fn add(&mut self, call: SelfCall) {
        if call.role == Role::Callee { self.calls.push(call) } else { self.other_uses.push(call) }
    }
}

/// What an expression reads of `arguments`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ArgumentRead {
    Length,
    At(usize),
    Object,
}

/// What stands anywhere in a function, inner functions included.
#[derive(Clone, Copy, Default)]
pub struct Contains {
    pub closure: bool,
    pub jsx: bool,
    pub jsx_in_closure: bool,
    /// A class, an enum or an object with `super`, for which compilers make variables of their own.
    pub hidden_variables: bool,
    pub object_with_super: bool,
}

impl Contains {
    pub fn add_closure(&mut self, closure: Self) {
        self.closure = true;
        self.jsx |= closure.jsx;
        self.jsx_in_closure |= closure.jsx;
        self.hidden_variables |= closure.hidden_variables;
        self.object_with_super |= closure.object_with_super;
    }
}

/// A variable of a function, from any of its blocks, that a closure keeps.
pub struct Kept {
    /// The outermost inner function around the use.
    pub closure: Span,
    pub variable: Ident,
    pub uses: Vec<Span>,
    pub declared: Declared,
    /// It has its last value by the time that the closure is made.
    pub is_settled: bool,
}

/// The scope that a declaration stands in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ScopeKind {
    /// The top of a script, which other scripts share.
    Global,
    Module,
    #[default]
    Function,
    Block,
    /// A `switch` or a bare `if`, where no statement is sure to run first.
    Branch,
}

/// The uses of a value that every call binds without a parameter.
#[derive(Default)]
pub struct Implicit {
    pub uses: Vec<Span>,
    /// The outermost arrows that keep it.
    pub keepers: Vec<Span>,
    /// No local variable can stand for it at one of the uses, as in `delete this`.
    pub needs_its_keyword: bool,
    pub in_parameters: bool,
}

impl Implicit {
    pub fn is_used(&self) -> bool {
        !self.uses.is_empty()
    }
}

#[derive(Clone)]
pub struct SelfCall {
    pub span: Span,
    /// `f` or `a.m`.
    pub function: Span,
    pub role: Role,
    pub via: Via,
    pub callee: Callee,
    pub site: Site,
    /// The inner function that makes the call.
    pub nested_in: Option<Span>,
    pub kinship: Kinship,
    /// The `@notailrec` before it.
    pub opt_out: Option<Span>,
}

/// What the function is to the call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Callee,
    Callback,
    Constructor,
}

/// Where a value can be put in a variable as it is made, and the kind of scope that gets the variable.
pub type Capture = (CaptureSite, ScopeKind);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    /// Provably this very closure.
    Certain,
    /// A name that the file writes, here if that is known.
    Reassigned(Option<Span>),
    Property,
    /// `other.f()` in a function that is no property: a self call only if the author says so.
    Namesake,
    /// A direct `eval` can write the name.
    Eval(Span),
}

/// How a name is declared in one scope. It can be several of these at once.
#[derive(Clone, Copy, Default)]
pub struct Declared {
    pub parameter: bool,
    pub var: bool,
    /// By a `var` in a `catch` clause whose parameter has the same name.
    pub in_catch: bool,
    pub functions: u32,
    /// A function in an inner block hoists here, if the code is sloppy (Annex B).
    pub hoisted: bool,
    pub constant: bool,
    pub lexical: bool,
    /// The parameter of a `catch`.
    pub caught: bool,
    /// The name of a function or class expression.
    pub own_name: bool,
    /// `export let` in a namespace, which is really a property.
    pub property: bool,
}

pub struct Local {
    pub ident: Ident,
    pub declared: Declared,
    /// It is declared in the body, and as a parameter too.
    pub redeclares_parameter: bool,
    pub used: bool,
    pub read: bool,
    pub written: bool,
    pub captured: bool,
    pub captured_in_parameters: bool,
}

impl Local {
    pub fn name(&self) -> &Atom {
        &self.ident.sym
    }
}
