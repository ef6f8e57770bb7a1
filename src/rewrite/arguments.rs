//! Moves the arguments of a self call into the variables that carry them to the next round.
//!
//! No parameter is written, so `f(b, a)` needs no swap: `_x = b; _x2 = a;`.

use swc_common::{DUMMY_SP, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{
    build::*,
    frame::{Frame, Slot},
};
use crate::{
    analysis::Arguments,
    syntax::{
        call::{Via, dense_elements},
        is_constant, is_name,
        pattern::annotation_of,
        peel,
    },
};

#[derive(Clone)]
pub enum Passed {
    List(Vec<ExprOrSpread>),
    /// The template stays a tagged template, since each site has a strings array of its own.
    Template(Box<Tpl>),
    /// What `apply` reads.
    ArrayLike(Expr),
}

impl Passed {
    /// Splits off the first argument of `call` or `apply`, and leaves what the function gets.
    pub fn take_receiver(&mut self, via: Via) -> Option<Expr> {
        let Self::List(args) = self else { return None };
        let receiver = (!args.is_empty()).then(|| *args.remove(0).expr);
        if let Some(list) = args.pop_if(|_| via == Via::Apply) {
            let elements = dense_elements(&list.expr).map(|elements| elements.cloned().collect());
            *self = elements.map_or(Self::ArrayLike(*list.expr), Self::List);
        }
        receiver
    }

    /// Lets the engine hand the arguments to `function`.
    fn pass_to(self, function: Expr) -> Expr {
        match self {
            Self::List(args) => call(function, args),
            Self::Template(tpl) => TaggedTpl { tag: function.into(), tpl, ..Take::dummy() }.into(),
            Self::ArrayLike(list) => call_method(function, "apply", undefined(), [list.into()]),
        }
    }

    /// Something that `apply` reads the same arguments from.
    pub fn into_array(self, frame: &Frame) -> Expr {
        match self {
            Self::List(args) => array(args),
            Self::ArrayLike(list) => nameless(list, frame.typed),
            template @ Self::Template(_) => template.pass_to(frame.gatherer()),
        }
    }

    fn takes_types_from_context(&self) -> bool {
        matches!(self, Self::List(args) if args.iter().any(|arg| takes_types_from_context(&arg.expr)))
    }

    /// The arguments, if the first `count` are known one by one.
    fn listed(self, count: usize) -> Result<Vec<ExprOrSpread>, Self> {
        match self {
            Self::List(args) if args.iter().take(count).all(|arg| arg.spread.is_none()) => Ok(args),
            other => Err(other),
        }
    }
}

impl Frame<'_> {
    /// Evaluates the arguments into variables, so that a guard can go either way with them.
    pub fn spill(&mut self, passed: Passed, stmts: &mut Vec<Stmt>) -> Passed {
        match passed.listed(usize::MAX) {
            Ok(args) => {
                let mut spilled = Vec::new();
                for (index, arg) in args.into_iter().enumerate() {
                    let carrier = self.carrier(index);
                    stmts.extend(self.carry(&carrier, *arg.expr));
                    spilled.push(read(&carrier).into());
                }
                Passed::List(spilled)
            }
            Err(irregular) => Passed::ArrayLike(read(&self.store_array(irregular, stmts))),
        }
    }

    /// `callee` is the name that the function was called by, if it was.
    pub fn store(&mut self, passed: Passed, callee: Option<Expr>, stmts: &mut Vec<Stmt>) {
        let callee = callee.filter(|_| self.typed && passed.takes_types_from_context());
        let (passed, collector) = match self.arguments() {
            Arguments::Listed if callee.is_some() => (passed, self.gatherer()),
            Arguments::Listed => return drop(self.store_array(passed, stmts)),
            Arguments::Counted(counts) => return self.store_counted(passed, counts, stmts),
            Arguments::Unused if self.plan.binds_eagerly => (passed, read(&self.name("_bind"))),
            // Only a call can work out the types of a callback for a generic function.
            Arguments::Unused if callee.is_some() && self.kind.is_generic => {
                (passed, self.collector())
            }
            Arguments::Unused => match passed.listed(self.fixed_slots()) {
                Ok(args) => return self.store_list(args, stmts),
                Err(Passed::List(args))
                    if self.plan.destructures_spreads
                        && callee.is_none()
                        && spreads_only_last(&args) =>
                {
                    return self.store_spread(args, stmts);
                }
                Err(irregular) => (irregular, self.collector()),
            },
        };
        let values = match callee {
            // `(0 ? f : collector as never)(…)` has the type of a call of `f`.
            Some(callee) => {
                let typed = conditional(number(0), callee, cast(collector, never()));
                cast(passed.pass_to(paren(typed)), any())
            }
            None => passed.pass_to(self.untyped(collector)),
        };
        let all = self.temporary("_args");
        stmts.push(set(&all, values));
        if *self.arguments() == Arguments::Listed {
            return;
        }
        for (position, slot) in self.slots.iter().enumerate().filter(|(_, slot)| !slot.is_shared) {
            stmts.push(set(&slot.carrier, index(read(&all), number(position))));
            stmts.extend(self.apply_default(slot));
        }
    }

    fn store_counted(&mut self, passed: Passed, counts: &[usize], stmts: &mut Vec<Stmt>) {
        if let (Passed::List(spilled), [_, _, ..]) = (self.spill(passed, stmts), counts) {
            stmts.push(set(&self.temporary("_count"), number(spilled.len())));
        }
    }

    /// `f(a, ...list)` becomes `_x = a; [_x2, _x3, ..._args] = list;`, which drains it the same way.
    fn store_spread(&mut self, mut args: Vec<ExprOrSpread>, stmts: &mut Vec<Stmt>) {
        let Some(list) = args.pop() else { return };
        let surplus = (!self.has_rest).then(|| self.temporary("_args"));
        let (listed, spread) = self.slots.split_at(args.len());
        for (slot, arg) in listed.iter().zip(args) {
            self.store_one(slot, *arg.expr, stmts);
        }
        let mut targets: Vec<_> = spread.iter().map(|slot| &slot.carrier).chain(&surplus).collect();
        let last = targets.pop().map(|last| rest(binding(last, None), None));
        let elems =
            targets.iter().map(|target| binding(target, None)).chain(last).map(Some).collect();
        let left = ArrayPat { span: DUMMY_SP, elems, optional: false, type_ann: None }.into();
        let right = self.cast(*list.expr, any).into();
        stmts.push(effect(AssignExpr { span: DUMMY_SP, op: op!("="), left, right }.into()));
        stmts.extend(spread.iter().filter_map(|slot| self.apply_default(slot)));
    }

    fn store_one(&self, slot: &Slot, value: Expr, stmts: &mut Vec<Stmt>) {
        let default = self.apply_default(slot).filter(|_| may_be_undefined(&value));
        stmts.extend(self.carry(&slot.carrier, value).into_iter().chain(default));
    }

    fn store_array(&mut self, passed: Passed, stmts: &mut Vec<Stmt>) -> Ident {
        let all = self.temporary("_args");
        stmts.extend(self.carry(&all, passed.into_array(self)));
        all
    }

    fn store_list(&self, args: Vec<ExprOrSpread>, stmts: &mut Vec<Stmt>) {
        let mut args = args.into_iter();
        let (fixed, rest) = self.slots.split_at(self.fixed_slots());
        for slot in fixed {
            let missing = || slot.constant_default.clone().unwrap_or_else(undefined);
            self.store_one(slot, args.next().map_or_else(missing, |arg| *arg.expr), stmts);
        }
        if let [rest] = rest {
            return stmts.extend(self.carry(&rest.carrier, array(args)));
        }
        // Even a bare name can throw, so surplus arguments are still evaluated.
        for surplus in args.filter(|arg| arg.spread.is_some() || !is_constant(&arg.expr)) {
            stmts.push(effect(if surplus.spread.is_some() {
                array([surplus])
            } else {
                *surplus.expr
            }));
        }
    }

    /// `((..._args) => _args)`
    fn gatherer(&self) -> Expr {
        let all = self.name("_args");
        paren(arrow(vec![rest(binding(&all, None), self.typed.then(any))], read(&all)))
    }

    /// `if (_x === void 0) { _x = 1; }`
    fn apply_default(&self, Slot { carrier, constant_default, .. }: &Slot) -> Option<Stmt> {
        let fill = self.carry(carrier, constant_default.clone()?)?;
        Some(when(binary(read(carrier), op!("==="), undefined()), vec![fill], None))
    }

    /// `(function (_x, _x2) { return [_x, _x2]; })`. Indexing the arguments instead would read past
    /// their end, where `Object.prototype` may have something.
    fn collector(&self) -> Expr {
        let parameter = |(index, slot): (usize, &Slot)| match index < self.fixed_slots() {
            true => binding(&slot.carrier, self.typed.then(any)),
            false => rest(binding(&slot.carrier, None), self.typed.then(any)),
        };
        let values = array(self.slots.iter().map(|slot| read(&slot.carrier).into()));
        let params = self.slots.iter().enumerate().map(parameter).collect();
        paren(function(params, vec![returns(values)]).into())
    }

    /// `carrier = value;`. In TypeScript the value is cast, since a generic or overloaded function
    /// can call itself at other types.
    fn carry(&self, carrier: &Ident, value: Expr) -> Option<Stmt> {
        if is_name(&value, &carrier.sym) {
            return None;
        }
        let value = nameless(value, self.typed);
        Some(match self.typed && takes_types_from_context(&value) {
            true => set(carrier, cast(value, type_of(carrier))),
            false => set(carrier, self.cast(value, any)),
        })
    }
}

fn spreads_only_last(args: &[ExprOrSpread]) -> bool {
    args.iter().position(|arg| arg.spread.is_some()).is_some_and(|first| first + 1 == args.len())
}

fn may_be_undefined(expr: &Expr) -> bool {
    match peel(expr) {
        Expr::Bin(binary) => binary.op.may_short_circuit(),
        Expr::Unary(unary) => unary.op == op!("void"),
        Expr::Lit(_) | Expr::Tpl(_) | Expr::Update(_) | Expr::Array(_) | Expr::Object(_) => false,
        _ => true,
    }
}

/// Whether `expr` holds a function whose parameters or `this` have no type of their own.
fn takes_types_from_context(expr: &Expr) -> bool {
    struct Search(bool);
    impl Visit for Search {
        fn visit_function(&mut self, _: &Function) {
            self.0 = true;
        }

        fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
            let is_typed = |param: &Pat| annotation_of(param).is_some();
            self.0 |= !arrow.params.iter().all(is_typed);
            arrow.body.as_expr().iter().for_each(|result| result.visit_with(self));
        }
    }
    let mut search = Search(false);
    expr.visit_with(&mut search);
    search.0
}
