//! When swc lowers a generator, it reads a bare name only after the `yield` that follows it. By then
//! the call may have written it:
//!
//! ```js
//! total += size(kid);                       // `size` adds to `total` too
//! total = (0, total) + (yield _twin(kid));  // so the twin says this
//! ```

use swc_common::util::take::Take;
use swc_ecma_ast::*;

use crate::{
    rewrite::build::*,
    syntax::{
        generated::{is_generated, replace_expr},
        peel_mut,
    },
};

/// Has the names that are operands of `expr` read in their turn. `expr` holds a `yield`.
pub fn read_in_order(expr: &mut Expr) {
    match expr {
        Expr::Bin(BinExpr { left, op, .. }) if !op.may_short_circuit() => hold(left),
        Expr::Member(member) => hold(&mut member.obj),
        Expr::Call(CallExpr { callee: Callee::Expr(callee), .. })
        | Expr::New(NewExpr { callee, .. }) => hold(callee),
        Expr::Assign(AssignExpr { left: AssignTarget::Simple(target), op, right, span }) => {
            match (target, op.to_update().filter(|op| !op.may_short_circuit())) {
                (SimpleAssignTarget::Ident(name), Some(op)) => {
                    let value = binary(held(read(&name.id)), op, operand(*right.take()));
                    *expr = replace_expr(*span, assign(&name.id, value));
                }
                (SimpleAssignTarget::Member(member), _) => {
                    hold(&mut member.obj);
                    if let MemberProp::Computed(key) = &mut member.prop {
                        hold(&mut key.expr);
                    }
                }
                _ => {}
            }
        }
        _ => {}
    }
}

fn hold(operand: &mut Expr) {
    let operand = peel_mut(operand);
    if let Some(name) = operand.as_ident().filter(|name| !is_generated(*name)) {
        *operand = replace_expr(name.span, held(name.clone().into()));
    }
}

fn held(name: Expr) -> Expr {
    paren(sequence(vec![number(0), name]))
}
