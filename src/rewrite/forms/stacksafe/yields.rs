//! Turns the self calls in a twin into yields. Each call stays as it was written, with a callee that
//! gives a level for the driver.
//!
//! | The call | In the twin |
//! |---|---|
//! | `f(a)` | `(yield _twin(a))` |
//! | `kid.m(a)` | `(yield _pick(_twin, _object = kid, _object.m, _self)(a))` |
//! | `kids.map(callback)` | `(yield _iterate(_object = kids, _object.map, "map", generator)(callback))` |

use swc_common::{Span, Spanned, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::{
    callbacks,
    callee::{Callee, after, function_mut, unchain, unless_stopped},
    converted::Converted,
    operands,
    scope::Scope,
};
use crate::{
    analysis::{SafeCall, Unwinding},
    rewrite::build::*,
    syntax::{
        call::{Via, last_name},
        generated::{is_generated, replace_expr, replace_link},
        peel,
    },
};

/// Callbacks that can be made once for all levels go to `hoisted`.
pub fn in_twin(
    scope: &mut Scope,
    body: &mut Vec<Stmt>,
    hoisted: &mut Vec<VarDeclarator>,
) -> Converted {
    let can_end_early =
        scope.plan.twin.as_ref().is_some_and(|twin| twin.unwinding == Unwinding::Nothing);
    convert(scope, body, hoisted, can_end_early)
}

fn in_callback(
    scope: &mut Scope,
    body: &mut Vec<Stmt>,
    hoisted: &mut Vec<VarDeclarator>,
) -> Converted {
    convert(scope, body, hoisted, false)
}

fn convert(
    scope: &mut Scope,
    body: &mut Vec<Stmt>,
    hoisted: &mut Vec<VarDeclarator>,
    can_end_early: bool,
) -> Converted {
    let outer = std::mem::take(&mut scope.temporaries);
    let mut yields =
        Yields { scope, hoisted, can_end_early, returned: None, done: Converted::default() };
    body.visit_mut_with(&mut yields);
    let done = yields.done;
    let names = std::mem::replace(&mut scope.temporaries, outer);
    let variables = names.iter().map(|name| declarator(binding(name), None)).collect();
    Converted { temporaries: declare(VarDeclKind::Var, variables), ..done }
}

struct Yields<'y, 's, 'a> {
    scope: &'y mut Scope<'s, 'a>,
    hoisted: &'y mut Vec<VarDeclarator>,
    /// At `return kids.map(…)` the level need not wait, since no exception concerns it.
    can_end_early: bool,
    /// The value of the `return` around the current node.
    returned: Option<Span>,
    done: Converted,
}

impl Yields<'_, '_, '_> {
    /// Gives the stops of the call's chain.
    fn self_call(&mut self, call: &mut Expr, via: Via, is_guarded: bool) -> Vec<Expr> {
        let (function, is_optional) = function_mut(call, via);
        let (span, scope) = (function.span(), &mut *self.scope);
        let twin = read(&scope.name("_twin"));
        if !is_guarded && function.is_ident() {
            *function = replace_expr(span, twin);
            return Vec::new();
        }
        let Callee { stops, receiver, mut value } = scope.take_callee(function, is_optional);
        let itself = if is_guarded {
            scope.read_itself()
        } else {
            // A private method is always this one, but reading it checks that the receiver has it.
            let callee = scope.temporary("_callee");
            value = assign(&callee, value);
            read(&callee)
        };
        let stand_in = match via.method() {
            None => scope
                .call_helper("_pick", [twin, receiver.unwrap_or_else(undefined), value, itself]),
            Some(method) => scope
                .call_helper("_pickOwner", [twin, after(receiver, value), itself, string(method)]),
        };
        *function = replace_expr(span, stand_in);
        stops
    }

    /// `twin` stands for the callback, which must be `itself` if that is given.
    fn iteration(&mut self, call: &mut Expr, twin: Expr, itself: Option<Expr>) -> Vec<Expr> {
        let (method, is_optional) = function_mut(call, Via::Direct);
        let (span, name) =
            (method.span(), string(last_name(method).expect("it is a known method")));
        let Callee { stops, receiver, value } = self.scope.take_callee(method, is_optional);
        let args = receiver.into_iter().chain([value, name, twin]).chain(itself);
        *method = replace_expr(span, self.scope.call_helper("_iterate", args));
        stops
    }
}

impl VisitMut for Yields<'_, '_, '_> {
    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        let yields_before = self.done.yields;
        expr.visit_mut_children_with(self);
        let Some(plan) = self.scope.take_plan(expr) else {
            if self.done.yields > yields_before {
                operands::read_in_order(expr);
            }
            return;
        };
        let (stops, entries) = match plan {
            SafeCall::Itself { via, is_guarded } => (self.self_call(expr, via, is_guarded), 0),
            SafeCall::WithItself { is_guarded } => {
                let itself = is_guarded.then(|| self.scope.read_itself());
                (self.iteration(expr, read(&self.scope.name("_twin")), itself), 1)
            }
            SafeCall::WithCallback { is_closed } => {
                let (twin, entries) =
                    callbacks::twin_of(self.scope, expr, is_closed, self.hoisted, in_callback);
                (self.iteration(expr, twin, None), entries)
            }
        };
        let span = expr.span();
        let ends_level = entries > 0 && self.can_end_early && self.returned == Some(span);
        self.done.yields += 1;
        self.done.entries_between =
            self.done.entries_between.max(entries - usize::from(ends_level));
        unchain(expr);
        let level =
            if ends_level { self.scope.call_helper("_last", [expr.take()]) } else { expr.take() };
        let result = suspend(level);
        *expr = match stops.is_empty() {
            true => replace_expr(span, result),
            // What follows in `a?.m().b` must still be skipped.
            false => replace_link(
                span,
                unless_stopped(stops, self.scope.call_helper("_constant", [result])),
            ),
        };
    }

    fn visit_mut_return_stmt(&mut self, stmt: &mut ReturnStmt) {
        self.returned = stmt.arg.as_deref().map(|result| peel(result).span());
        stmt.visit_mut_children_with(self);
    }

    /// When swc lowers a generator, the `var` of such a loop without a `yield` hides the function's.
    fn visit_mut_for_in_stmt(&mut self, stmt: &mut ForInStmt) {
        let yields_before = self.done.yields;
        stmt.visit_mut_children_with(self);
        if let ForHead::VarDecl(variables) = &stmt.left
            && let [VarDeclarator { name: Pat::Ident(name), init: None, .. }] = &variables.decls[..]
            && variables.kind == VarDeclKind::Var
            // tsc would read `for (await in …)` as an operator.
            && name.sym != "await"
            && self.done.yields == yields_before
            && !is_generated(&**variables)
        {
            self.scope.temporaries.push(name.id.clone());
            stmt.left =
                ForHead::Pat(Pat::Expr(replace_expr(variables.span, read(name)).into()).into());
        }
    }

    fn visit_mut_function(&mut self, _: &mut Function) {}

    fn visit_mut_arrow_expr(&mut self, _: &mut ArrowExpr) {}
}
