//! Moves the arguments of a self call into the variables that carry them to the next round.
//!
//! No parameter is written, so `f(b, a)` needs no swap: `_x = b; _x2 = a;`.

use swc_common::util::take::Take;
use swc_ecma_ast::*;

use super::{call::Jumping, steps::Step};
use crate::{
    analysis::{ArgumentRead, Arguments, FirstArguments},
    rewrite::{arguments::element_if_any, build::*, typescript::CheckedCall},
    syntax::{call::Passed, generated::is_generated, is_constant, is_name, peel},
};

impl Jumping<'_, '_> {
    /// Makes a checked call, and gives the arguments that it gathered.
    pub(super) fn gather(&mut self, checked: &CheckedCall, call: Expr) -> Passed {
        let all = self.rounds.extra_carrier("_args");
        self.run(checked.gather(&self.rounds.types, &all, call));
        let is_unused = self.rounds.plan.carried.arguments == Arguments::Unused;
        let Some(count) = checked.count.filter(|_| is_unused) else {
            return Passed::ArrayLike(read(&all));
        };
        if self.rounds.slots.iter().take(count).all(|slot| slot.is_shared) {
            self.steps.extend(self.rounds.types.mention_variable(&all).map(Step::Do));
        }
        Passed::List(
            (0..count).map(|position| index(read(&all), number(position)).into()).collect(),
        )
    }

    /// Evaluates the arguments into variables, so that a guard can go either way with them.
    pub(super) fn spill(&mut self, passed: Passed) -> Passed {
        let args = match listed(passed, usize::MAX) {
            Ok(args) => args,
            Err(irregular) => return Passed::ArrayLike(read(&self.store_array(irregular))),
        };
        let spill_one = |(index, arg): (usize, ExprOrSpread)| {
            let carrier = self.rounds.carrier(index);
            self.carry(index, &carrier, *arg.expr);
            read(&carrier).into()
        };
        Passed::List(args.into_iter().enumerate().map(spill_one).collect())
    }

    pub(super) fn store(&mut self, passed: Passed) {
        let carried = &self.rounds.plan.carried;
        match &carried.arguments {
            Arguments::Listed => self.store_listed(passed),
            Arguments::Counted(counts) => {
                if let (Passed::List(spilled), [_, _, ..]) = (self.spill(passed), &counts[..]) {
                    let count = self.rounds.extra_carrier("_count");
                    self.run(assign(&count, number(spilled.len())));
                }
            }
            Arguments::Picked(reads) => self.store_picked(passed, reads),
            Arguments::Gathered => {
                let list = self.rounds.extra_carrier("_list");
                self.run(assign(&list, pass_to(gatherer(), passed)));
                for position in 0..self.rounds.slots.len() {
                    self.store_one(position, element_if_any(read(&list), position));
                }
            }
            Arguments::Unused if carried.first_arguments == FirstArguments::Bound => {
                self.store_through(read(&self.rounds.name("_bind")), passed);
            }
            Arguments::Unused => match listed(passed, self.unspread()) {
                Ok(args) => self.store_each(args),
                Err(irregular) => self.store_through(self.collector(), irregular),
            },
        }
    }

    /// How many arguments must be free of spreads. terser would drop a surplus `[...iterator]`.
    fn unspread(&self) -> usize {
        if self.rounds.has_rest { self.rounds.fixed_slots() } else { usize::MAX }
    }

    fn store_picked(&mut self, passed: Passed, reads: &[ArgumentRead]) {
        let Passed::List(spilled) = self.spill(passed) else {
            unreachable!("the plan has counted them")
        };
        let is_read = |&position: &usize| {
            position < self.rounds.slots.len() || reads.contains(&ArgumentRead::At(position))
        };
        let last = reads
            .iter()
            .filter_map(|read| if let ArgumentRead::At(at) = read { Some(at + 1) } else { None });
        let end = last.fold(self.rounds.slots.len(), usize::max);
        for position in Vec::from_iter((spilled.len()..end).filter(is_read)) {
            let carrier = self.rounds.carrier(position);
            self.carry(position, &carrier, undefined());
        }
        if reads.contains(&ArgumentRead::Length) {
            self.run(assign(&self.rounds.name("_count"), number(spilled.len())));
        }
    }

    fn store_listed(&mut self, passed: Passed) {
        // An async generator's next step starts some ticks later, and `apply` reads its list now.
        let is_late = self.rounds.is_async && self.rounds.is_generator;
        let passed = match passed {
            list @ Passed::ArrayLike(_) if is_late => {
                Passed::ArrayLike(pass_to(self.rounds.types.untyped(gatherer()), list))
            }
            other => other,
        };
        self.store_array(passed);
    }

    /// Puts something in `_args` that `apply` reads the same arguments from.
    fn store_array(&mut self, passed: Passed) -> Ident {
        let all = self.rounds.extra_carrier("_args");
        let list = match passed {
            Passed::List(args) => array(args),
            Passed::ArrayLike(list) => self.rounds.types.nameless(list),
            template @ Passed::Template(_) => pass_to(gatherer(), template),
        };
        if !is_name(&list, &all.sym) {
            self.run(assign(&all, list));
        }
        all
    }

    /// Lets the engine bind the arguments, in a `function` that returns a value for each slot.
    fn store_through(&mut self, function: Expr, passed: Passed) {
        let all = self.rounds.extra_carrier("_args");
        self.run(assign(&all, pass_to(self.rounds.types.untyped(function), passed)));
        for position in 0..self.rounds.slots.len() {
            self.store_one(position, index(read(&all), number(position)));
        }
    }

    fn store_each(&mut self, args: Vec<ExprOrSpread>) {
        let mut args = args.into_iter();
        let fixed = self.rounds.fixed_slots();
        for position in 0..fixed {
            let default = &self.rounds.slots[position].constant_default;
            let missing = || default.clone().unwrap_or_else(undefined);
            self.store_one(position, args.next().map_or_else(missing, |arg| *arg.expr));
        }
        if self.rounds.has_rest {
            return self.store_one(fixed, array(args));
        }
        // Even a bare name can throw, so surplus arguments are still evaluated.
        for surplus in args.filter(|arg| !is_constant(&arg.expr) && !is_generated(&arg.expr)) {
            self.run(*surplus.expr);
        }
    }

    fn store_one(&mut self, position: usize, value: Expr) {
        let slot = &self.rounds.slots[position];
        let carrier = slot.carrier.clone();
        let default = slot.constant_default.clone().filter(|_| may_be_undefined(&value));
        self.carry(position, &carrier, value);
        // `if (_x === void 0) { _x = 1; }`
        if let Some(default) = default {
            let then = assign(&carrier, self.rounds.types.as_any(default));
            self.steps.push(Step::DoIf { test: is_undefined(&carrier), then });
        }
    }

    /// `carrier = value`
    fn carry(&mut self, position: usize, carrier: &Ident, value: Expr) {
        let slot = self.rounds.slots.get(position).filter(|slot| slot.carrier.sym == carrier.sym);
        let types = &self.rounds.types;
        let step = match slot {
            Some(slot) if slot.is_shared => types.mention(value),
            _ if is_name(&value, &carrier.sym) => None,
            _ => Some(types.carry(carrier, slot.is_some_and(|slot| slot.has_default), value)),
        };
        self.steps.extend(step.map(Step::Do));
    }

    /// `(function (_x, _x2) { return [_x, _x2]; })`. Indexing the arguments instead would read past
    /// their end, where `Object.prototype` may have something.
    fn collector(&self) -> Expr {
        let carriers = self.rounds.slots.iter().map(|slot| &slot.carrier);
        let mut params: Vec<_> =
            carriers.clone().map(|name| self.rounds.types.any_parameter(name)).collect();
        if let Some(last) = params.last_mut().filter(|_| self.rounds.has_rest) {
            *last = rest(last.take());
        }
        paren(function(params, vec![returns(array(carriers.map(|name| read(name).into())))]).into())
    }
}

/// The arguments, if the first `count` are known one by one.
fn listed(passed: Passed, count: usize) -> Result<Vec<ExprOrSpread>, Passed> {
    match passed {
        Passed::List(args) if args.iter().take(count).all(|arg| arg.spread.is_none()) => Ok(args),
        other => Err(other),
    }
}

/// Lets the engine hand the arguments to `function`.
fn pass_to(function: Expr, passed: Passed) -> Expr {
    match passed {
        Passed::List(args) => call(function, args),
        Passed::Template(tpl) => TaggedTpl { tag: function.into(), tpl, ..Take::dummy() }.into(),
        Passed::ArrayLike(list) => call_method(function, "apply", undefined(), [list.into()]),
    }
}

fn may_be_undefined(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Bin(binary) => binary.op.may_short_circuit(),
        Expr::Unary(unary) => unary.op == op!("void"),
        Expr::Lit(_) | Expr::Tpl(_) | Expr::Update(_) | Expr::Array(_) | Expr::Object(_) => false,
        _ => true,
    }
}
