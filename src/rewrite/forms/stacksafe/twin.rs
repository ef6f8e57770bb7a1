//! Makes the twin, and starts it on the arguments of the level that it takes over.
//!
//! That level has bound its parameters already, and a default or a pattern must not run twice. So
//! the twin takes the names that they bind, and later levels come to it through a copy of the list:
//!
//! ```js
//! var _level = function* (a, b) { … }, _twin = function ({ a }, b = g()) { return _level(a, b); };
//! ```

use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::{implicit::Implicit, scope::Scope, yields};
use crate::{
    analysis::{Twin, Unwinding},
    rewrite::{build::*, copies},
    syntax::{generated::rename, pattern::bound_names},
};

/// `return _drive(…);`
pub fn hand_over(
    scope: &mut Scope,
    twin: &Twin,
    mut params: Vec<Pat>,
    mut stmts: Vec<Stmt>,
) -> Vec<Stmt> {
    let bound: Vec<_> = params.iter().flat_map(bound_names).map(read).collect();
    let mut rename_yield = RenameYield(scope.name("_yield"));
    params.visit_mut_with(&mut rename_yield);
    stmts.visit_mut_with(&mut rename_yield);
    let mut implicit = scope.stand_in_for_implicits(&mut stmts);
    // A function's list has its own, but an arrow's needs those from outside too.
    let in_list = match scope.is_arrow {
        true => scope.stand_in_for_implicits(&mut params),
        false => scope.stand_in_for_implicits(&mut params.clone()),
    };
    implicit.this |= in_list.this;
    implicit.uses_super |= in_list.uses_super;
    implicit.arguments |= in_list.arguments && scope.is_arrow;
    implicit.new_target |= in_list.new_target && scope.is_arrow;

    // What the maker is given, and under which names.
    let carriers = (0..bound.len()).map(|index| scope.numbered("_x", index));
    let mut given: Vec<_> = carriers.zip(bound).collect();
    let first_values = given.iter().map(|(carrier, _)| read(carrier)).collect();
    let target = scope.name(if scope.is_arrow { "_target" } else { "_nextTarget" });
    given.extend(implicit.arguments.then(|| (scope.name("_arguments"), plain("arguments").into())));
    given.extend(implicit.new_target.then(|| (target, new_target())));
    given.extend(twin.restores_callee.then(|| (scope.name("_outer"), sloppy_callee(None))));
    let (names, values): (Vec<_>, Vec<_>) = given.into_iter().unzip();

    let (maker, limit) = make(scope, twin, implicit, params, stmts, first_values);
    let maker = paren(function(names.iter().map(binding).collect(), maker).into());
    let first = scope.name("_first");
    let mut stmts = Vec::from_iter(declare(
        VarDeclKind::Var,
        vec![variable(&first, invoke(maker, implicit, values))],
    ));
    // The twin's closures can see this call's variables too.
    stmts.extend(twin.kept_parameters.iter().map(|name| effect(scope.types.clear(name))));
    let cleanup = match twin.unwinding {
        Unwinding::Nothing => "none",
        Unwinding::Closes => "close",
        Unwinding::Catches => "catch",
    };
    let drive = scope.call_helper("_drive", [read(&first), limit, string(cleanup)]);
    stmts.push(returns(scope.types.as_never(drive)));
    stmts
}

/// Declares `_twin`, and returns its first level. Also gives the limit for the driver.
fn make(
    scope: &mut Scope,
    twin: &Twin,
    implicit: Implicit,
    params: Vec<Pat>,
    mut body: Vec<Stmt>,
    mut first_values: Vec<Expr>,
) -> (Vec<Stmt>, Expr) {
    let has_own_arguments = implicit.arguments && !scope.is_arrow;
    // tsc's ES5 generators lose their own `arguments`, so it is passed in wherever that is exact.
    let is_simple = params.iter().all(Pat::is_ident) && (twin.maps_arguments || !has_own_arguments);
    let (arguments, entry) = (scope.name("_arguments"), scope.name("_twin"));

    let mut hoisted = Vec::new();
    let converted = yields::in_body(scope, &mut body, &mut hoisted);
    let limit = converted.limit();
    let mut stmts = Vec::from_iter(converted.temporaries);
    stmts.extend(start_of_level(scope, twin, has_own_arguments && is_simple, implicit));
    stmts.extend(body);

    let names: Vec<_> = params.iter().flat_map(bound_names).cloned().collect();
    let mut own: Vec<_> = names.iter().map(binding).collect();
    let start = if is_simple {
        let level = entry_point(scope, generator(own, stmts), implicit);
        hoisted.push(variable(&entry, level));
        match has_own_arguments {
            true => call_method(read(&entry), "apply", this(), [read(&arguments).into()]),
            false => invoke(read(&entry), implicit, first_values),
        }
    } else {
        let level = scope.name("_level");
        let mut passed: Vec<_> = names.iter().map(read).collect();
        if has_own_arguments {
            own.push(binding(&arguments));
            passed.push(plain("arguments").into());
            first_values.push(read(&arguments));
        }
        hoisted.push(variable(&level, entry_point(scope, generator(own, stmts), implicit)));
        let binder = function(params, vec![returns(invoke(read(&level), implicit, passed))]);
        hoisted.push(variable(&entry, entry_point(scope, binder, implicit)));
        invoke(read(&level), implicit, first_values)
    };
    let declarations = hoisted.into_iter().filter_map(|one| declare(VarDeclKind::Var, vec![one]));
    (declarations.chain([returns(start)]).collect(), limit)
}

/// What a level does before the body, for its `arguments` and its `new.target`.
fn start_of_level(
    scope: &Scope,
    twin: &Twin,
    takes_arguments: bool,
    implicit: Implicit,
) -> Vec<Stmt> {
    let (arguments, next_target) = (scope.name("_arguments"), scope.name("_nextTarget"));
    let has_target = implicit.new_target && !scope.is_arrow;
    let mut variables =
        Vec::from_iter(takes_arguments.then(|| variable(&arguments, plain("arguments").into())));
    variables.extend(has_target.then(|| variable(&scope.name("_target"), read(&next_target))));
    let mut stmts = Vec::from_iter(declare(VarDeclKind::Var, variables));
    stmts.extend(has_target.then(|| set(&next_target, undefined())));
    stmts.extend(twin.restores_callee.then(|| restore_callee(&scope.name("_outer"))));
    stmts
}

/// `function` as a value. However an arrow is called, it has the same `this`.
fn entry_point(scope: &mut Scope, mut function: Function, implicit: Implicit) -> Expr {
    copies::bind_anew(&mut function, false);
    let value = scope.with_super(function, implicit);
    if scope.is_arrow && implicit.this {
        scope.call_helper("_bound", [value, this()])
    } else {
        value
    }
}

/// `callee(…)`, or `callee.call(this, …)`.
fn invoke(callee: Expr, implicit: Implicit, values: Vec<Expr>) -> Expr {
    let values = values.into_iter().map(Into::into);
    if implicit.this { call_method(callee, "call", this(), values) } else { call(callee, values) }
}

/// In a generator, `yield` is no name.
struct RenameYield(Ident);

impl VisitMut for RenameYield {
    fn visit_mut_ident(&mut self, name: &mut Ident) {
        if name.sym == "yield" {
            rename(name, &self.0);
        }
    }
}
