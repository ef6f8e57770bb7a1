//! A generator needs no twin. Each `yield* g(a)` becomes
//! `yield* _delegate(_ownDepth, true, g(a))`, which hands the new level to the loop that resumes it.

use swc_common::{Spanned, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::{
    callee::{Callee, after, function_mut, unchain, unless_stopped},
    scope::Scope,
};
use crate::{
    analysis::SafeCall,
    rewrite::build::*,
    syntax::{call::Via, generated::replace_expr},
};

/// Gives the declaration that must come first in the body.
pub fn flatten(scope: &mut Scope, body: &mut Vec<Stmt>) -> Option<Stmt> {
    body.visit_mut_with(&mut Delegations(scope));
    let mut variables = vec![variable(&scope.name("_ownDepth"), scope.call_helper("_start", []))];
    variables
        .extend(scope.temporaries.iter().map(|name| declarator(scope.types.temporary(name), None)));
    declare(VarDeclKind::Var, variables)
}

struct Delegations<'d, 's, 'a>(&'d mut Scope<'s, 'a>);

impl Delegations<'_, '_, '_> {
    /// Gives the stops of the call's chain, and the test that its callee is this very closure.
    fn guard(&mut self, call: &mut Expr, via: Via) -> (Vec<Expr>, Expr) {
        let scope = &mut *self.0;
        let is_itself = |scope: &Scope, callee| binary(callee, op!("==="), scope.read_itself());
        if let (name @ Expr::Ident(_), _) = function_mut(call, via) {
            return (Vec::new(), is_itself(scope, name.clone()));
        }
        scope.types.assert_narrowed(call);
        let (function, is_optional) = function_mut(call, via);
        let Callee { stops, receiver, value } = scope.take_callee(function, is_optional);
        let (object, callee) = (scope.name("_object"), scope.temporary("_callee"));
        let stand_in = match via {
            Via::Direct if receiver.is_some() => {
                scope.call_helper("_bound", [read(&callee), read(&object)])
            }
            Via::Direct | Via::Call | Via::Apply => read(&callee),
        };
        scope.types.put_in_place_of(function, &object, via, stand_in);
        unchain(call);
        (stops, is_itself(scope, paren(assign(&callee, after(receiver, value)))))
    }
}

impl VisitMut for Delegations<'_, '_, '_> {
    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        expr.visit_mut_children_with(self);
        let Some(SafeCall::Itself { via, is_guarded }) = self.0.take_plan(expr) else { return };
        let (stops, is_itself) =
            if is_guarded { self.guard(expr, via) } else { (Vec::new(), boolean(true)) };
        let (span, depth) = (expr.span(), read(&self.0.name("_ownDepth")));
        let delegate = self.0.call_helper("_delegate", [depth, is_itself, expr.take()]);
        *expr = replace_expr(span, unless_stopped(stops, delegate));
    }

    fn visit_mut_function(&mut self, _: &mut Function) {}

    fn visit_mut_arrow_expr(&mut self, _: &mut ArrowExpr) {}
}
