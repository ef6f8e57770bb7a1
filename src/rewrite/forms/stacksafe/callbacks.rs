//! Makes the twin of a callback such as that of `kids.map((kid) => 1 + size(kid))`. The callback as it
//! was written stays in its place, for a method that is not the built-in.

use swc_common::{Spanned, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::VisitWith;

use super::{converted::Converted, scope::Scope};
use crate::{
    analysis::NativeBody,
    rewrite::{build::*, copies},
    syntax::{
        Mentions,
        call::{Invocation, first_argument_mut, last_name},
        function::{Body, FunctionView},
        generated::{as_replaced_expr, replace_expr},
        peel_mut,
    },
};

/// Turns the self calls of a body into yields.
type Convert = fn(&mut Scope, &mut Vec<Stmt>, &mut Vec<VarDeclarator>) -> Converted;

/// Also gives the most entries that the driver holds for `call` until the next level starts.
pub fn twin_of(
    scope: &mut Scope,
    call: &mut Expr,
    is_closed: bool,
    hoisted: &mut Vec<VarDeclarator>,
    convert: Convert,
) -> (Expr, usize) {
    let drops_result = Invocation::of(call)
        .and_then(|it| last_name(it.callee))
        .is_some_and(|name| name == "forEach");
    let callback = peel_mut(first_argument_mut(call).expect("it has a callback"));
    let view = FunctionView::of_expr(callback).expect("it is inline");
    let mut params: Vec<_> = view.params.iter().copied().cloned().collect();
    let mut body = match view.body {
        Body::Block(stmts) => stmts.to_vec(),
        Body::Concise(result) => vec![returns(result.clone())],
    };
    let mut first: Vec<_> = body.drain(..view.body.directives().count()).collect();
    let mut implicit = scope.stand_in_for_implicits(&mut body);
    if view.is_arrow {
        let in_list = scope.stand_in_for_implicits(&mut params);
        implicit.this |= in_list.this;
        implicit.uses_super |= in_list.uses_super;
    }
    let (has_arguments, is_bound) =
        (implicit.arguments && !view.is_arrow, implicit.this && view.is_arrow);
    let has_target = implicit.new_target && !view.is_arrow;

    let mut converted = convert(scope, &mut body, hoisted);
    // Making a generator function is slow, and `(kid) => f(kid)` can just hand on the level.
    let level = only_yield(&body, drops_result)
        .filter(|_| converted.yields == 1 && !has_arguments)
        .cloned();
    let is_generator = level.is_none();
    converted.entries_between += 1 + usize::from(is_generator);
    let target = has_target.then(|| variable(&scope.name("_target"), undefined()));
    let mut stmts = Vec::from_iter(converted.temporaries.take());
    stmts.extend(declare(VarDeclKind::Var, Vec::from_iter(target)));
    stmts.extend(level.map_or(body, |level| vec![returns(level)]));

    // In sloppy code, `arguments.callee` must be the callback.
    let original = (has_arguments && params.iter().all(Pat::is_ident))
        .then(|| scope.new_temporary("_original"));
    first.extend(original.iter().map(|name| when(is_sloppy(), vec![restore_callee(name)], None)));
    let mut function = match has_arguments {
        true => scope.generator_with_arguments(params, first, stmts, implicit),
        false => Function { is_generator, ..function(params, [first, stmts].concat()) },
    };
    copies::bind_anew(&mut function, false);

    let mut twin = scope.with_super(function, implicit);
    if is_bound {
        twin = scope.call_helper("_bound", [twin, this()]);
    } else if is_closed && original.is_none() && !uses_stand_in(callback, scope) {
        let name = scope.numbered("_shared", hoisted.len());
        hoisted.push(variable(&name, twin));
        twin = read(&name);
    }
    let span = callback.span();
    let mut stand_in = None;
    if scope.plan.twin.as_ref().is_some_and(|twin| twin.body != NativeBody::Runs) {
        // Where the body may not be in the output twice, nor may the callback.
        let name = scope.temporary("_callback");
        stand_in = Some(driven(scope, callback, &name, converted.limit()));
        twin = assign(&name, twin);
    }
    if let Some(original) = original {
        let value = stand_in.unwrap_or_else(|| scope.types.nameless(callback.take()));
        stand_in = Some(assign(&original, value));
    }
    if let Some(stand_in) = stand_in {
        *callback = replace_expr(span, stand_in);
    }
    (twin, converted.entries_between)
}

/// A function that looks like `callback`, and runs `twin` to its end.
fn driven(scope: &mut Scope, callback: &Expr, twin: &Ident, limit: Expr) -> Expr {
    let name = callback.as_fn_expr().and_then(|it| it.ident.as_ref()).map_or("", |it| &it.sym);
    let params = FunctionView::of_expr(callback).expect("it is inline").params;
    let length = params.iter().take_while(|param| !param.is_assign() && !param.is_rest()).count();
    scope.call_helper("_driven", [read(twin), limit, string(name), number(length)])
}

fn is_sloppy() -> Expr {
    call(this_reader(None), [])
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
