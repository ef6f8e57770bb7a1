//! The stepped form: the loop calls an inner function that has the original parameters and body,
//! so the engine does the binding. A jump fills the carriers, sets `_again` and returns.
//!
//! ```js
//! function f(_x) {
//!   var _again = false, _step = (0, function (a) { /* body */ });
//!   var _result = _step(_x);
//!   while (_again) { _again = false; _result = _step(_x); }
//!   return _result;
//! }
//! ```

use swc_ecma_ast::*;

use crate::{
    analysis::{Arguments, Receiver, Stepped},
    rewrite::{
        build::*,
        exit::Exit,
        rounds::{Rounds, Slot},
        signature::Signature,
    },
};

/// `_again = true; return;`
pub fn start_next_round(rounds: &Rounds, exit: Exit) -> Vec<Stmt> {
    let asks = ask_for_next_round(rounds).into_iter().map(effect);
    asks.chain([rounds.types.jump(rounds.types.return_nothing(), exit)]).collect()
}

pub fn ask_for_next_round(rounds: &Rounds) -> Vec<Expr> {
    let run = has_promise(rounds).then(|| call(read(&rounds.name("_run")), []));
    [assign(&rounds.name("_again"), boolean(true))].into_iter().chain(run).collect()
}

fn has_promise(rounds: &Rounds) -> bool {
    rounds.is_async && !rounds.is_generator
}

pub fn wrap(
    rounds: &Rounds,
    stepped: &Stepped,
    signature: Signature,
    body: Vec<Stmt>,
) -> Vec<Stmt> {
    let mut first = signature.setup;
    first.push(variable(&rounds.name("_again"), boolean(false)));
    if stepped.restores_callee {
        first.push(variable(&rounds.name("_outer"), sloppy_callee(rounds.types.any_this())));
    }
    // Nameless, or esbuild's `keepNames` would add a call to a helper outside the function.
    let step = rounds.types.nameless(step(rounds, stepped, signature.patterns, body));

    let mut stmts = Vec::from_iter(rounds.declare(&rounds.extra_carriers));
    stmts.extend(declare(VarDeclKind::Var, first));
    if rounds.plan.carried.arguments == Arguments::Listed {
        let idle = rounds.slots.iter().filter(|slot| slot.has_default);
        stmts.extend(
            idle.filter_map(|slot| rounds.types.mention_variable(&slot.carrier)).map(effect),
        );
    }
    stmts.extend(declare(VarDeclKind::Var, vec![variable(&rounds.name("_step"), step)]));
    stmts.extend(if has_promise(rounds) {
        await_steps(rounds, stepped)
    } else {
        run_steps(rounds, stepped)
    });
    stmts
}

fn run_steps(rounds: &Rounds, stepped: &Stepped) -> Vec<Stmt> {
    let result = rounds.name("_result");
    let first_step = call_step(rounds, stepped, true);
    let mut stmts = Vec::new();
    if rounds.is_generator {
        // The step has its arguments before it starts, and they must not outlive it here.
        stmts.extend(declare(VarDeclKind::Var, vec![variable(&rounds.name("_round"), first_step)]));
        stmts.extend(rounds.release_first_arguments());
        let first_round = delegate(read(&rounds.name("_round")));
        stmts.extend(declare(VarDeclKind::Var, vec![variable(&result, first_round)]));
        stmts.extend(rounds.release([&rounds.name("_round")]));
    } else {
        stmts.extend(declare(VarDeclKind::Var, vec![variable(&result, first_step)]));
    }
    stmts.push(later_steps(rounds, stepped));
    stmts.push(returns(rounds.types.result_of_steps(read(&result))));
    then_release(rounds, stepped, stmts, None)
}

/// A step that jumps runs the next one itself, so that it starts at once, as the call did. While
/// one is running, the loop around it does that, and the stack stays flat.
///
/// ```js
/// var _running = true;
/// var _run = () => { if (!_running) { _running = true; /* later steps */ _running = false; } };
/// var _result = _step(_x);
/// _running = false;
/// _run();
/// return async function () {
///   do { var _round = _result, _value = await _round; } while (_round !== _result);
///   return _value;
/// }();
/// ```
///
/// The waiting is done by another function, since a suspended one keeps its `this` and arguments.
fn await_steps(rounds: &Rounds, stepped: &Stepped) -> Vec<Stmt> {
    let [running, run, result, round, value] =
        ["_running", "_run", "_result", "_round", "_value"].map(|stem| rounds.name(stem));
    let steps = vec![
        set(&running, boolean(true)),
        later_steps(rounds, stepped),
        set(&running, boolean(false)),
    ];
    let unless_running = arrow_with_body(Vec::new(), vec![when(not(read(&running)), steps, None)]);
    let runner = rounds.types.nameless(unless_running.into());

    let latest = vec![variable(&round, read(&result)), variable(&value, awaits(read(&round)))];
    let has_moved_on = binary(read(&round), op!("!=="), read(&result));
    let wait = vec![
        do_while(Vec::from_iter(declare(VarDeclKind::Var, latest)), has_moved_on),
        returns(rounds.types.result_of_steps(read(&value))),
    ];
    let wait = then_release(rounds, stepped, wait, Some(&result));
    let waiter = Function { is_async: true, ..function(Vec::new(), wait) };

    let declarations = [
        vec![variable(&running, boolean(true)), variable(&run, runner)],
        vec![variable(&result, call_step(rounds, stepped, true))],
    ];
    let mut stmts =
        Vec::from_iter(declarations.into_iter().flat_map(|all| declare(VarDeclKind::Var, all)));
    stmts.extend(rounds.release_first_arguments());
    stmts.extend([set(&running, boolean(false)), effect(call(read(&run), []))]);
    stmts.push(returns(call(paren(waiter.into()), [])));
    stmts
}

/// `while (_again) { _again = false; _result = _step(_x); }`
fn later_steps(rounds: &Rounds, stepped: &Stepped) -> Stmt {
    let again = rounds.name("_again");
    let step = call_step(rounds, stepped, false);
    let step = if rounds.is_generator { delegate(step) } else { step };
    let step =
        if stepped.drops_later_results { step } else { assign(&rounds.name("_result"), step) };
    repeat(read(&again), vec![set(&again, boolean(false)), effect(step)])
}

/// A closure that the body makes can see the carriers, and would keep what they last held alive.
fn then_release(
    rounds: &Rounds,
    stepped: &Stepped,
    stmts: Vec<Stmt>,
    also: Option<&Ident>,
) -> Vec<Stmt> {
    let receiver = rounds.plan.carried.receiver.varies().then(|| rounds.name("_receiver"));
    // In sloppy code, `arguments` puts the parameters where a closure can see them too.
    let has_arguments = rounds.plan.carried.arguments != Arguments::Unused;
    let first = rounds.release_first_arguments().filter(|_| has_arguments && !rounds.suspends());
    let releases = [rounds.release_carriers(), first, rounds.release(receiver.iter().chain(also))];
    let releases: Vec<_> = releases.into_iter().flatten().collect();
    if !stepped.has_closures || releases.is_empty() {
        stmts
    } else {
        vec![finally(stmts, releases)]
    }
}

fn step(rounds: &Rounds, stepped: &Stepped, patterns: Vec<Pat>, body: Vec<Stmt>) -> Expr {
    let parameter =
        |(pattern, slot): (Pat, &Slot)| match rounds.types.in_round(pattern, &slot.carrier) {
            // Its carrier holds the array already, and spreading that would run an iterator.
            Pat::Rest(rest) if rounds.plan.carried.arguments == Arguments::Unused => *rest.arg,
            pattern => pattern,
        };
    let params = patterns.into_iter().zip(&rounds.slots).map(parameter).collect();

    let mut stmts = Vec::from_iter(rounds.declare(&rounds.temporaries));
    stmts.extend(declare(VarDeclKind::Var, Vec::from_iter(rounds.round_target())));
    stmts.extend(rounds.suspends().then(|| rounds.release_carriers()).flatten());
    stmts.extend(stepped.restores_callee.then(|| restore_callee(&rounds.name("_outer"))));
    stmts.extend(body);

    let (is_async, is_generator) = (rounds.is_async, rounds.is_generator);
    let return_type = rounds.types.return_type();
    if stepped.is_arrow {
        return ArrowExpr { is_async, return_type, ..arrow_with_body(params, stmts) }.into();
    }
    let this_param = rounds
        .types
        .this_like(&rounds.name("_receiver"))
        .filter(|_| rounds.plan.carried.receiver.varies());
    Function { this_param, is_async, is_generator, return_type, ..function(params, stmts) }.into()
}

fn call_step(rounds: &Rounds, stepped: &Stepped, is_first: bool) -> Expr {
    let step = read(&rounds.name("_step"));
    let receiver = match rounds.plan.carried.receiver {
        Receiver::Unused => None,
        Receiver::Same => (!stepped.is_arrow).then(this),
        Receiver::Varies | Receiver::VariesBoxed => Some(read(&rounds.name("_receiver"))),
    };
    let apply = |list: Expr| {
        let receiver = receiver.clone().unwrap_or_else(undefined);
        call_method(step.clone(), "apply", receiver, [rounds.types.as_any(list).into()])
    };
    let invoke = |args: Vec<Ident>| {
        let args = args.iter().map(|arg| read(arg).into());
        match receiver.clone() {
            Some(receiver) => call_method(step.clone(), "call", receiver, args),
            None => call(step.clone(), args),
        }
    };
    let invoke_with =
        |count| invoke((0..count).map(|index| rounds.numbered("_x", index)).collect());
    match &rounds.plan.carried.arguments {
        Arguments::Unused => invoke(rounds.slots.iter().map(|slot| slot.carrier.clone()).collect()),
        _ if is_first => apply(plain("arguments").into()),
        Arguments::Listed => apply(read(&rounds.name("_args"))),
        Arguments::Picked(_) | Arguments::Gathered => unreachable!("those are for an inline loop"),
        // `_count === 3 ? _step(_x, _x2, _x3) : _step(_x)`
        Arguments::Counted(counts) => {
            counts[1..].iter().fold(invoke_with(counts[0]), |otherwise, &count| {
                let is_count = binary(read(&rounds.name("_count")), op!("==="), number(count));
                conditional(is_count, invoke_with(count), otherwise)
            })
        }
    }
}
