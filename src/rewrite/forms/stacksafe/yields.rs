//! Turns the self calls in a twin into yields. Each call stays as it was written, with a callee that
//! gives a level for the driver.
//!
//! | The call | In the twin |
//! |---|---|
//! | `f(a)` | `(yield _twin(a))` |
//! | `kid.m(a)` | `(yield _pick(_twin, _object = kid, _object.m, _self)(a))` |
//! | `kids.map(callback)` | `(yield _iterate(_object = kids, _object.map, "map", generator)(callback))` |

use swc_common::{Spanned, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith, VisitWith};

use super::{
    callee::{Callee, after, function_mut, unchain, unless_stopped},
    operands,
    scope::Scope,
};
use crate::{
    analysis::{NativeBody, SafeCall},
    rewrite::{build::*, copies},
    syntax::{
        Mentions,
        call::{Invocation, Via, first_argument_mut, last_name},
        function::{Body, FunctionView},
        generated::{as_replaced_expr, replace_expr, replace_link},
        peel_mut,
    },
};

/// Recursion that goes deeper than this is taken to be endless. helpers.ts has it for generators.
const MOST_LEVELS: usize = 2_100_000;

/// What a body has become.
#[derive(Default)]
pub struct Converted {
    /// The declaration of its temporaries.
    pub temporaries: Option<Stmt>,
    yields: usize,
    /// The most entries that iterations and callbacks put between it and the next level.
    entries_between: usize,
}

impl Converted {
    /// The most entries that the driver may hold.
    pub fn limit(&self) -> Expr {
        number(MOST_LEVELS * (1 + self.entries_between))
    }
}

/// Callbacks that can be made once for all levels go to `hoisted`.
pub fn in_body(
    scope: &mut Scope,
    body: &mut Vec<Stmt>,
    hoisted: &mut Vec<VarDeclarator>,
) -> Converted {
    let outer = std::mem::take(&mut scope.temporaries);
    let mut yields = Yields { scope, hoisted, done: Converted::default() };
    body.visit_mut_with(&mut yields);
    let done = yields.done;
    let names = std::mem::replace(&mut scope.temporaries, outer);
    let variables = names.iter().map(|name| declarator(binding(name), None)).collect();
    Converted { temporaries: declare(VarDeclKind::Var, variables), ..done }
}

struct Yields<'y, 's, 'a> {
    scope: &'y mut Scope<'s, 'a>,
    hoisted: &'y mut Vec<VarDeclarator>,
    done: Converted,
}

impl Yields<'_, '_, '_> {
    fn puts_between(&mut self, entries: usize) {
        self.done.entries_between = self.done.entries_between.max(entries);
    }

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

    /// The callback as it was written stays, for a method that is not the built-in.
    fn with_callback(&mut self, call: &mut Expr, is_closed: bool) -> Vec<Expr> {
        let drops_result = Invocation::of(call)
            .and_then(|it| last_name(it.callee))
            .is_some_and(|name| name == "forEach");
        let callback = peel_mut(first_argument_mut(call).expect("it has a callback"));
        let mut twin = self.twin_of(callback, is_closed, drops_result);
        if self.scope.plan.twin.as_ref().is_some_and(|twin| twin.body != NativeBody::Runs) {
            // Where the body may not be in the output twice, nor may the callback.
            let name = self.scope.temporary("_callback");
            let own_name = callback.as_fn_expr().and_then(|it| it.ident.as_ref());
            let own_name = string(own_name.map_or("", |it| &it.sym));
            let is_counted = |param: &&&Pat| !param.is_assign() && !param.is_rest();
            let length = number(
                FunctionView::of_expr(callback)
                    .expect("it is inline")
                    .params
                    .iter()
                    .take_while(is_counted)
                    .count(),
            );
            let driven = self
                .scope
                .call_helper("_driven", [read(&name), self.done.limit(), own_name, length]);
            *callback = replace_expr(callback.span(), driven);
            twin = assign(&name, twin);
        }
        self.iteration(call, twin, None)
    }

    fn twin_of(&mut self, callback: &Expr, is_closed: bool, drops_result: bool) -> Expr {
        let view = FunctionView::of_expr(callback).expect("it is inline");
        let mut params: Vec<_> = view.params.iter().copied().cloned().collect();
        let mut body = match view.body {
            Body::Block(stmts) => stmts.to_vec(),
            Body::Concise(result) => vec![returns(result.clone())],
        };
        let directives = view.body.directives().count();
        let mut implicit = self.scope.stand_in_for_implicits(&mut body);
        let mut own = Vec::new();
        if view.is_arrow {
            let in_list = self.scope.stand_in_for_implicits(&mut params);
            implicit.this |= in_list.this;
            implicit.uses_super |= in_list.uses_super;
        } else {
            own.extend(
                implicit
                    .arguments
                    .then(|| variable(&self.scope.name("_arguments"), plain("arguments").into())),
            );
            own.extend(
                implicit.new_target.then(|| variable(&self.scope.name("_target"), undefined())),
            );
        }

        let Converted { temporaries, yields, entries_between } =
            in_body(self.scope, &mut body, self.hoisted);
        // Making a generator function is slow, and `(kid) => f(kid)` can just hand on the level.
        let level = only_yield(&body, drops_result).filter(|_| yields == 1).cloned();
        let is_generator = level.is_none();
        self.puts_between(1 + usize::from(is_generator) + entries_between);
        let mut body = level.map_or(body, |level| vec![returns(level)]);
        body.splice(
            directives..directives,
            temporaries.into_iter().chain(declare(VarDeclKind::Var, own)),
        );
        let mut function = Function { is_generator, ..function(params, body) };
        copies::bind_anew(&mut function, false);

        let is_shareable = is_closed && !uses_stand_in(callback, self.scope);
        let twin = self.scope.with_super(function, implicit);
        if view.is_arrow && implicit.this {
            return self.scope.call_helper("_bound", [twin, this()]);
        }
        if !is_shareable {
            return twin;
        }
        let name = self.scope.numbered("_shared", self.hoisted.len());
        self.hoisted.push(variable(&name, twin));
        read(&name)
    }
}

/// Whether a callback uses the `arguments` or `new.target` of its level.
fn uses_stand_in(callback: &Expr, scope: &Scope) -> bool {
    let mut names = Mentions::default();
    callback.visit_with(&mut names);
    ["_arguments", "_target"].iter().any(|stem| names.0.contains(&scope.name(stem).sym))
}

/// `level` in a body that is just `return (yield level);`.
fn only_yield(body: &[Stmt], drops_result: bool) -> Option<&Expr> {
    let result = match body {
        [Stmt::Return(ReturnStmt { arg: Some(result), .. })] => result,
        [Stmt::Expr(ExprStmt { expr, .. })] if drops_result => expr,
        _ => return None,
    };
    as_replaced_expr(result)?.as_yield_expr()?.arg.as_deref()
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
        let stops = match plan {
            SafeCall::Itself { via, is_guarded } => self.self_call(expr, via, is_guarded),
            SafeCall::WithItself { is_guarded } => {
                self.puts_between(1);
                let itself = is_guarded.then(|| self.scope.read_itself());
                self.iteration(expr, read(&self.scope.name("_twin")), itself)
            }
            SafeCall::WithCallback { is_closed } => self.with_callback(expr, is_closed),
        };
        self.done.yields += 1;
        let span = expr.span();
        unchain(expr);
        let result = suspend(expr.take());
        *expr = match stops.is_empty() {
            true => replace_expr(span, result),
            // What follows in `a?.m().b` must still be skipped.
            false => replace_link(
                span,
                unless_stopped(stops, self.scope.call_helper("_constant", [result])),
            ),
        };
    }

    fn visit_mut_function(&mut self, _: &mut Function) {}

    fn visit_mut_arrow_expr(&mut self, _: &mut ArrowExpr) {}
}
