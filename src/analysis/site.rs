//! What a self call passes: its receiver and its arguments.

use swc_common::Span;
use swc_ecma_ast::*;

use crate::syntax::{
    call::{Invocation, Via, dense_elements, member},
    peel,
};

#[derive(Clone)]
pub struct Site {
    /// Its receiver is `this`.
    pub keeps_receiver: bool,
    /// It has no receiver at all.
    pub is_plain: bool,
    /// For each argument, the name and place of the variable that it is. `None` if their number is
    /// known only at run time.
    pub arguments: Option<Vec<Option<(swc_atoms::Atom, Span)>>>,
    /// The rewrite can take it apart.
    pub is_regular: bool,
}

impl Site {
    pub fn of(call: &Invocation, via: Via) -> Self {
        let function = call.functions().find(|&(_, way)| way == via).map(|(function, _)| function);
        let object = function.and_then(member).map(|member| &*member.obj);
        let args = call.args.unwrap_or_default();
        let (receiver, arguments) = match via {
            Via::Direct => (object, call.args.and_then(|args| listed(args.iter()))),
            Via::Call => (args.first().map(|first| &*first.expr), listed(args.iter().skip(1))),
            Via::Apply => {
                let list = args.get(1).map(|list| dense_elements(&list.expr).and_then(listed));
                (args.first().map(|first| &*first.expr), list.unwrap_or(Some(Vec::new())))
            }
        };
        let spreads = |count| args.iter().take(count).any(|arg| arg.spread.is_some());
        let has_regular_arguments = match via {
            Via::Direct => true,
            Via::Call => call.args.is_some() && !spreads(1),
            Via::Apply => call.args.is_some() && !spreads(2) && args.len() <= 2,
        };
        Self {
            keeps_receiver: receiver.is_some_and(|receiver| peel(receiver).is_this()),
            is_plain: receiver.is_none(),
            arguments,
            is_regular: has_regular_arguments && has_regular_chain(call),
        }
    }
}

fn listed<'a>(
    args: impl Iterator<Item = &'a ExprOrSpread>,
) -> Option<Vec<Option<(swc_atoms::Atom, Span)>>> {
    let variable = |expr| peel(expr).as_ident().map(|name| (name.sym.clone(), name.span));
    args.map(|arg| arg.spread.is_none().then(|| variable(&arg.expr))).collect()
}

/// A chain can be cut into tests unless parentheses end it early, as in `(a?.m)()`, or it holds an
/// optional call, which needs a receiver of its own.
fn has_regular_chain(call: &Invocation) -> bool {
    let mut is_chained = call.chained;
    for (function, _) in call.functions() {
        if function.is_opt_chain() && !is_chained {
            return false;
        }
        is_chained = function.is_opt_chain();
    }
    let mut link = call.callee;
    while let Expr::OptChain(chain) = link {
        link = match &*chain.base {
            OptChainBase::Member(member) => &member.obj,
            OptChainBase::Call(inner) if !chain.optional => &inner.callee,
            _ => return false,
        };
        while let Expr::TsNonNull(assertion) = link {
            link = &assertion.expr;
        }
    }
    true
}
