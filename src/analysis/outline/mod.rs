//! A rough picture of a whole file: what its variables and fields hold, and who calls whom.
//!
//! It tells a self call from a call of a namesake, and finds the recursion that tailloop leaves. No
//! behaviour hangs on it: a call that it takes for another object's just stays a call. It takes a walk
//! of the whole file, so a build asks for it only for a marked function, or one that it may loop.

pub mod indirect;
pub mod receivers;
mod value;
mod visit;
mod walk;

use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::{BytePos, Span};
use value::{Receiver, Value};

#[derive(Default)]
pub struct Outline {
    /// The scope around each but the first, which is the file's. Blocks count with their function.
    scopes: Vec<usize>,
    variables: FxHashMap<Variable, FxHashSet<Value>>,
    /// By name, each with the owner whose `this` gets it. `node.next = …` has none.
    fields: FxHashMap<Atom, FxHashMap<Option<Owner>, FxHashSet<Value>>>,
    /// The variables that are stored under their own name, as in `api.f = f` or `api = { f }`, each
    /// with its owners and the scopes in which that happens.
    stored: FxHashMap<Atom, FxHashMap<Option<Owner>, usize>>,
    /// What each class extends or implements.
    classes: FxHashMap<Owner, Vec<Owner>>,
    functions: Vec<Function>,
    /// The names that hold a function, each with a scope that sees it.
    held_in: Vec<(Atom, usize, usize)>,
    members: FxHashMap<(Owner, Atom), usize>,
    /// By where their name ends, which stripping types does not change.
    uses: FxHashMap<BytePos, Use>,
}

/// The name of a class, a constructor or an object that has methods.
type Owner = Atom;

/// A name and its scope.
type Variable = (Atom, usize);

struct Function {
    span: Span,
    /// The whole declaration, property or assignment.
    definition: Span,
    name: Option<Atom>,
    /// The scope that has only the `f` of `(function f() {})`.
    own_scope: Option<usize>,
    kind: FunctionKind,
    /// The function around it.
    parent: Option<usize>,
}

#[derive(Clone, PartialEq, Eq)]
enum FunctionKind {
    Plain,
    Getter,
    /// The name holds what this wrapper makes of it: `fib = memoize(() => …)`.
    Wrapped(Atom),
    /// `setTimeout(() => …)` runs it on an empty stack.
    Deferred,
}

/// A name that may mean a function.
struct Use {
    name: Atom,
    /// The call, or else the name.
    span: Span,
    receiver: Option<Receiver>,
    how: How,
    scope: usize,
    owner: Option<Owner>,
    this: Option<Owner>,
    /// Of the class method that it stands in.
    is_static: Option<bool>,
    function: Option<usize>,
}

#[derive(Clone, PartialEq, Eq)]
enum How {
    Called {
        has_arguments: bool,
    },
    /// As an argument of this function, which may call it at once.
    PassedTo(Atom),
    /// As the callback of an array method such as `map`.
    IteratedBy(Atom),
    /// As a property, in a getter of that name.
    Read,
}

impl Outline {
    /// The declaration that `name` means in `scope`.
    fn variable(&self, name: &Atom, scope: usize) -> Option<Variable> {
        let outwards = std::iter::successors(Some(scope), |&at| (at > 0).then(|| self.scopes[at]));
        outwards.map(|at| (name.clone(), at)).find(|found| self.variables.contains_key(found))
    }

    /// Whether the call whose callee ends here is made later, on an empty stack.
    pub fn is_deferred(&self, callee_end: BytePos) -> bool {
        let caller = self.uses.get(&callee_end).and_then(|call| call.function);
        caller.is_some_and(|index| self.functions[index].kind == FunctionKind::Deferred)
    }
}
