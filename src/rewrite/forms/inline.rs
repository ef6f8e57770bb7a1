//! The inline form, which is Babel's: the body sits in a labelled loop.
//!
//! ```js
//! function gcd(_x, _x2) {
//!   var _again = true;
//!   _function: while (_again) { var a = _x, b = _x2; _again = false; /* body */ }
//! }
//! ```
//!
//! Without the flag it is `while (true)`, with a way out if the body can reach its end.

use swc_ecma_ast::*;

use crate::{
    analysis::{Closures, FirstArguments, Inline},
    rewrite::{
        build::*,
        exit::Exit,
        rounds::{Rounds, Slot},
        signature::Signature,
    },
    syntax::is_anonymous_definition,
};

/// `_again = true; continue _function;`
pub fn start_next_round(rounds: &Rounds, inline: &Inline, exit: Exit) -> Vec<Stmt> {
    let flag = inline.has_flag.then(|| set(&rounds.name("_again"), boolean(true)));
    let jump = continues(rounds.name("_function"));
    flag.into_iter().chain([rounds.types.jump(jump, exit)]).collect()
}

pub fn ask_for_next_round(rounds: &mut Rounds) -> (Vec<Expr>, Expr) {
    let value = spare_carrier(rounds).as_ref().map_or_else(undefined, read);
    (vec![assign(&rounds.temporary("_again"), boolean(true))], value)
}

/// Where the frame must stay small, a carrier holds the result too. A jump then has its value.
fn spare_carrier(rounds: &Rounds) -> Option<Ident> {
    let is_small = rounds.plan.carried.first_arguments == FirstArguments::InCarriers;
    rounds.slots.iter().find(|slot| is_small && !slot.is_shared).map(|slot| slot.carrier.clone())
}

/// `_again = false; _result = expr; if (_again) { continue _function; } return _result;`
pub fn evaluate_and_follow(rounds: &mut Rounds, expr: Expr, exit: Exit) -> Vec<Stmt> {
    let again = rounds.temporary("_again");
    let reset = set(&again, boolean(false));
    let follow = when(read(&again), vec![continues(rounds.name("_function"))], None);
    if exit == Exit::Dropped {
        return vec![reset, effect(expr), follow];
    }
    if !rounds.types.can_hold_result() {
        // Only a `return` knows the type, and `continue` can still overrule it.
        return vec![reset, finally(vec![returns(expr)], vec![follow])];
    }
    let result = match spare_carrier(rounds) {
        Some(carrier) => rounds.types.as_any(read(&carrier)),
        None => read(&rounds.temporary("_result")),
    };
    let hold = rounds.types.hold_result(result.clone(), expr);
    vec![reset, effect(hold), follow, returns(result)]
}

pub fn wrap(rounds: &Rounds, inline: &Inline, signature: Signature, body: Vec<Stmt>) -> Vec<Stmt> {
    let again = rounds.name("_again");
    let mut round = bind_round(rounds, inline, signature.patterns);
    round.extend(rounds.suspends().then(|| rounds.release_carriers()).flatten());
    round.extend(inline.has_flag.then(|| set(&again, boolean(false))));
    round.extend(body);
    round.extend((inline.falls_off && !inline.has_flag).then(|| rounds.types.way_out()));
    let test = if inline.has_flag { read(&again) } else { boolean(true) };

    let mut first = signature.setup;
    let picked = rounds.first_arguments();
    first.extend(picked.clone());
    first.extend(inline.has_flag.then(|| variable(&again, boolean(true))));
    let is_unset = |name: &&Ident| {
        picked.iter().all(|it| it.name.as_ident().is_none_or(|set| set.sym != name.sym))
    };
    let unset = rounds.temporaries.iter().chain(&rounds.extra_carriers).filter(is_unset);
    let mut stmts = Vec::from_iter(rounds.declare(unset));
    stmts.extend(declare(VarDeclKind::Var, first));
    stmts.extend(rounds.suspends().then(|| rounds.release_first_arguments()).flatten());
    stmts.push(labelled(rounds.name("_function"), repeat(test, round)));
    stmts
}

/// What a call does before the body runs.
fn bind_round(rounds: &Rounds, inline: &Inline, patterns: Vec<Pat>) -> Vec<Stmt> {
    let receiver = || rounds.types.copy(&rounds.name("_this"), &rounds.name("_receiver"));
    let mut bindings = Vec::from_iter(rounds.plan.carried.receiver.varies().then(receiver));
    bindings.extend(rounds.round_target());
    bindings.extend(rounds.copies_of_arguments());
    let slots = patterns.into_iter().zip(&rounds.slots).filter(|(_, slot)| !slot.is_shared);
    bindings.extend(slots.map(|(pattern, slot)| bind(rounds, pattern, slot)));

    let mut stmts = match inline.closures {
        Closures::BlockScopedWithHint => hint(rounds),
        Closures::Pinned(_) | Closures::BlockScoped => Vec::new(),
    };
    if rounds.plan.typing.is_some() {
        stmts.extend(rounds.types.declare_round(bindings, inline));
        return stmts;
    }
    if inline.is_lexical {
        stmts.extend(declare(VarDeclKind::Let, std::mem::take(&mut bindings)));
    }
    bindings.extend(inline.resets.iter().map(|name| variable(name, undefined())));
    stmts.extend(declare(VarDeclKind::Var, bindings));
    stmts
}

/// `let _round = 0; _round && (() => _round);`
fn hint(rounds: &Rounds) -> Vec<Stmt> {
    let round = rounds.name("_round");
    let keep = binary(read(&round), op!("&&"), paren(arrow(Vec::new(), read(&round))));
    let declaration = declare(VarDeclKind::Let, vec![variable(&round, number(0))]);
    declaration.into_iter().chain([effect(keep)]).collect()
}

/// `a = _x`, or `{ a } = _x === void 0 ? fallback : _x`
fn bind(rounds: &Rounds, pattern: Pat, slot: &Slot) -> VarDeclarator {
    let carrier = &slot.carrier;
    match pattern {
        // `{ _: k = () => {} } = { _: _x }` names the function `k`, which `?:` would not.
        Pat::Assign(default) if is_anonymous_definition(&default.right) => {
            let holder = rounds.types.holder_of_default("_", default, carrier);
            declarator(holder, object("_", read(carrier)))
        }
        pattern => match rounds.types.in_round(pattern, carrier) {
            Pat::Rest(rest) => declarator(*rest.arg, read(carrier)),
            Pat::Assign(default) if slot.constant_default.is_some() => {
                declarator(*default.left, read(carrier))
            }
            Pat::Assign(AssignPat { left, right, .. }) => {
                declarator(*left, conditional(is_undefined(carrier), *right, read(carrier)))
            }
            pattern => declarator(pattern, read(carrier)),
        },
    }
}
