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

use super::{
    implicit::{Implicit, invoke},
    scope::Scope,
    yields,
};
use crate::{
    analysis::{Twin, Unwinding},
    rewrite::{build::*, copies, typescript::Types},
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

    let (mut maker, first_level, limit) = make(scope, twin, implicit, params, stmts, first_values);
    let cleanup = match twin.unwinding {
        Unwinding::Nothing => "none",
        Unwinding::Closes => "close",
        Unwinding::Catches => "catch",
    };
    let types = Types::of_file(scope.plan.is_typed);
    let first = scope.name("_first");
    let drive = |level| scope.call_helper("_drive", [level, limit, string(cleanup)]);
    let run = |maker| {
        invoke(paren(function(names.iter().map(binding).collect(), maker).into()), implicit, values)
    };
    // The less there is outside the maker, the more readily an engine inlines the function.
    if twin.kept_parameters.is_empty() {
        maker.push(returns(drive(first_level)));
        return vec![returns(types.as_never(run(maker)))];
    }
    maker.push(returns(first_level));
    let mut stmts = Vec::from_iter(declare(VarDeclKind::Var, vec![variable(&first, run(maker))]));
    // The twin's closures can see this call's variables too.
    stmts.extend(twin.kept_parameters.iter().map(|name| effect(types.clear(name))));
    stmts.push(returns(types.as_never(drive(read(&first)))));
    stmts
}

/// Gives the declaration of `_twin`, its first level, and the limit for the driver.
fn make(
    scope: &mut Scope,
    twin: &Twin,
    implicit: Implicit,
    params: Vec<Pat>,
    mut body: Vec<Stmt>,
    mut first_values: Vec<Expr>,
) -> (Vec<Stmt>, Expr, Expr) {
    let has_own_arguments = implicit.arguments && !scope.is_arrow;
    // A generator that tsc has lowered loses its own `arguments`, so that is passed in where it can be.
    let is_simple = params.iter().all(Pat::is_ident) && (twin.maps_arguments || !has_own_arguments);
    let (arguments, entry) = (scope.name("_arguments"), scope.name("_twin"));

    let mut hoisted = Vec::new();
    let converted = yields::in_twin(scope, &mut body, &mut hoisted);
    let limit = converted.limit();
    let mut stmts = Vec::from_iter(converted.temporaries);
    stmts.extend(take_new_target(scope, implicit));
    stmts.extend(body);

    let names: Vec<_> = params.iter().flat_map(bound_names).cloned().collect();
    let mut own: Vec<_> = names.iter().map(binding).collect();
    let restore = twin.restores_callee.then(|| restore_callee(&scope.name("_outer")));
    let start = if is_simple && has_own_arguments {
        let level = scope.generator_with_arguments(own, Vec::from_iter(restore), stmts, implicit);
        hoisted.push(variable(&entry, entry_point(scope, level, implicit)));
        call_method(read(&entry), "apply", this(), [read(&arguments).into()])
    } else if is_simple {
        hoisted.push(variable(&entry, entry_point(scope, generator(own, stmts), implicit)));
        invoke(read(&entry), implicit, first_values)
    } else {
        let level = scope.name("_level");
        let mut passed: Vec<_> = names.iter().map(read).collect();
        if has_own_arguments {
            own.push(binding(&arguments));
            passed.push(plain("arguments").into());
            first_values.push(read(&arguments));
        }
        hoisted.push(variable(&level, entry_point(scope, generator(own, stmts), implicit)));
        let binder = function(
            params,
            restore.into_iter().chain([returns(invoke(read(&level), implicit, passed))]).collect(),
        );
        hoisted.push(variable(&entry, entry_point(scope, binder, implicit)));
        invoke(read(&level), implicit, first_values)
    };
    let declarations = hoisted.into_iter().filter_map(|one| declare(VarDeclKind::Var, vec![one]));
    (declarations.collect(), start, limit)
}

/// Only the first level can have a `new.target`.
fn take_new_target(scope: &Scope, implicit: Implicit) -> Vec<Stmt> {
    if !implicit.new_target || scope.is_arrow {
        return Vec::new();
    }
    let next = scope.name("_nextTarget");
    let own = declare(VarDeclKind::Var, vec![variable(&scope.name("_target"), read(&next))]);
    own.into_iter().chain([set(&next, undefined())]).collect()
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

/// In a generator, `yield` is no name.
struct RenameYield(Ident);

impl VisitMut for RenameYield {
    fn visit_mut_ident(&mut self, name: &mut Ident) {
        if name.sym == "yield" {
            rename(name, &self.0);
        }
    }
}
