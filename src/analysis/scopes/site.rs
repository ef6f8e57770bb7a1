//! What a self call passes: its receiver and its arguments.

use swc_atoms::Atom;
use swc_common::Span;
use swc_ecma_ast::*;

use crate::syntax::{
    call::{Invocation, Via},
    peel,
};

#[derive(Clone, Default)]
pub struct Site {
    /// Its receiver is `this`.
    pub keeps_receiver: bool,
    /// It has no receiver at all.
    pub is_plain: bool,
    /// For each argument, the name and place of the variable that it is. `None` if their number is
    /// known only at run time.
    pub arguments: Option<Vec<Option<(Atom, Span)>>>,
    /// The rewrite can take it apart.
    pub is_regular: bool,
    /// `f.call?.()`, which calls nothing if `f` is no function.
    pub may_lack_method: bool,
}

impl Site {
    pub fn of(call: &Invocation, via: Via) -> Self {
        let receiver = call.receiver(via);
        let variable = |expr| peel(expr).as_ident().map(|name| (name.sym.clone(), name.span));
        let known = |arg: &ExprOrSpread| arg.spread.is_none();
        let listed = call.listed_arguments(via).filter(|all| all.iter().copied().all(known));
        Self {
            keeps_receiver: receiver.is_some_and(|receiver| peel(receiver).is_this()),
            is_plain: receiver.is_none(),
            arguments: listed.map(|all| all.iter().map(|arg| variable(&arg.expr)).collect()),
            may_lack_method: via != Via::Direct && call.is_optional,
            is_regular: shows_its_parts(call, via) && call.has_regular_chain(),
        }
    }
}

/// `f.call(...all)` hides its receiver, and `f.apply(a, b, c)` has an argument that goes nowhere.
fn shows_its_parts(call: &Invocation, via: Via) -> bool {
    let Some(args) = call.args else { return via == Via::Direct };
    let spreads = |count| args.iter().take(count).any(|arg| arg.spread.is_some());
    match via {
        Via::Direct => true,
        Via::Call => !spreads(1),
        Via::Apply => !spreads(2) && args.len() <= 2,
    }
}
