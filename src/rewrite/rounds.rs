//! The variables through which one function's jumps talk to its loop.

use rustc_hash::FxHashSet;
use swc_common::{DUMMY_SP, Span, SyntaxContext};
use swc_ecma_ast::*;

use super::{build::*, names::Names, typescript::Types};
use crate::{
    analysis::{Arguments, FirstArguments, Loop},
    syntax::{
        function::FunctionView,
        pattern::{bound_names, simple_name, target},
    },
};

pub struct Rounds<'a> {
    pub plan: &'a Loop,
    pub is_arrow: bool,
    pub is_async: bool,
    pub is_generator: bool,
    pub types: Types<'a>,
    /// One for each parameter, or, where a generator binds eagerly, for each name in them.
    pub slots: Vec<Slot>,
    /// The last slot takes the remaining arguments as an array.
    pub has_rest: bool,
    /// The variable that holds this very closure.
    pub capture: Option<Ident>,
    /// The planned calls that are not jumps yet.
    pub pending: FxHashSet<Span>,
    /// The conditionals around the expression that is being split.
    pub branches: usize,
    /// The variables beside the slots that a jump fills for the loop, such as `_args`.
    pub extra_carriers: Vec<Ident>,
    /// The variables that a jump uses for itself, such as `_callee`.
    pub temporaries: Vec<Ident>,
    names: &'a Names<'a>,
    /// Keeps the generated names apart in a host that renames by binding.
    context: SyntaxContext,
}

/// The way of one argument from a jump to the next round.
pub struct Slot {
    pub carrier: Ident,
    /// The name under which the first round's argument arrives, if that is not the carrier.
    pub first: Option<Ident>,
    /// The carrier is the parameter itself, which no jump changes.
    pub is_shared: bool,
    pub has_default: bool,
    /// Jumps apply it themselves, where an engine can often see that there is no need.
    pub constant_default: Option<Expr>,
}

impl Slot {
    fn new(carrier: Ident, first: Option<Ident>) -> Self {
        Self { carrier, first, is_shared: false, has_default: false, constant_default: None }
    }
}

impl<'a> Rounds<'a> {
    pub fn new(plan: &'a Loop, function: &FunctionView, names: &'a Names<'a>) -> Self {
        let FunctionView { ref params, is_arrow, is_async, is_generator, .. } = *function;
        let mut rounds = Self {
            plan,
            is_arrow,
            is_async,
            is_generator,
            types: Types::of(plan, function),
            slots: Vec::new(),
            has_rest: false,
            capture: None,
            pending: plan.jumps.keys().copied().collect(),
            branches: 0,
            extra_carriers: Vec::new(),
            temporaries: Vec::new(),
            names,
            context: fresh_context(),
        };
        if plan.carried.first_arguments == FirstArguments::Bound {
            let slot = |(index, name): (usize, &Ident)| {
                Slot::new(rounds.numbered("_x", index), Some(name.clone()))
            };
            let names = params.iter().flat_map(|param| bound_names(param));
            rounds.slots = names.enumerate().map(slot).collect();
        } else {
            rounds.slots =
                params.iter().enumerate().map(|(at, param)| rounds.slot(at, param)).collect();
            rounds.has_rest = params.last().is_some_and(|last| last.is_rest());
        }
        rounds
    }

    fn slot(&self, index: usize, param: &Pat) -> Slot {
        let carried = &self.plan.carried;
        if let Some(name) =
            simple_name(param).filter(|n| carried.shared_parameters.contains(&n.sym))
        {
            return Slot { is_shared: true, ..Slot::new(name.clone(), None) };
        }
        let carrier = if param.is_rest() { self.name("_rest") } else { self.numbered("_x", index) };
        let first = match (carried.first_arguments, &self.plan.typing) {
            // A type predicate may refer to the name, and a declaration file shows it.
            (FirstArguments::Copied, Some(_)) => {
                target(param).as_ident().map(|name| name.id.clone())
            }
            (FirstArguments::Copied, None) => Some(self.numbered("_first", index)),
            (FirstArguments::InCarriers | FirstArguments::Bound, _) => None,
        };
        // `arguments` must not see a default as passed.
        let default = param.as_assign().filter(|_| carried.arguments == Arguments::Unused);
        let constant_default =
            simple_name(param).and(default).map(|default| *default.right.clone());
        Slot { has_default: param.is_assign(), constant_default, ..Slot::new(carrier, first) }
    }

    /// The slots that take one argument each.
    pub fn fixed_slots(&self) -> usize {
        self.slots.len() - usize::from(self.has_rest)
    }

    pub fn numbered(&self, stem: &'static str, index: usize) -> Ident {
        Ident::new(self.names.nth(stem, index), DUMMY_SP, self.context)
    }

    pub fn name(&self, stem: &'static str) -> Ident {
        self.numbered(stem, 0)
    }

    pub fn temporary(&mut self, stem: &'static str) -> Ident {
        let name = self.name(stem);
        added_to(&mut self.temporaries, name)
    }

    pub fn extra_carrier(&mut self, stem: &'static str) -> Ident {
        let name = self.name(stem);
        added_to(&mut self.extra_carriers, name)
    }

    /// The variable for the argument at `index`, even past the last parameter.
    pub fn carrier(&mut self, index: usize) -> Ident {
        if let Some(slot) = self.slots[..self.fixed_slots()].get(index) {
            return slot.carrier.clone();
        }
        let name = self.numbered("_x", index);
        added_to(&mut self.extra_carriers, name)
    }

    pub fn receiver(&mut self) -> Ident {
        match self.plan.carried.receiver.varies() {
            true => self.name("_receiver"),
            false => self.temporary("_receiver"),
        }
    }

    /// `var _left, _callee;`
    pub fn declare<'n>(&self, names: impl IntoIterator<Item = &'n Ident>) -> Option<Stmt> {
        let declarator = |name| declarator(self.types.temporary(name), None);
        declare(VarDeclKind::Var, names.into_iter().map(declarator).collect())
    }

    /// `_x = n, _receiver = this, _nextTarget = new.target`: what the first round starts from.
    pub fn first_round(&self) -> Vec<VarDeclarator> {
        let carried = &self.plan.carried;
        let copy = |slot: &Slot| Some(self.types.copy(&slot.carrier, slot.first.as_ref()?));
        let mut first: Vec<_> = self.slots.iter().filter_map(copy).collect();
        first.extend(carried.receiver.varies().then(|| variable(&self.name("_receiver"), this())));
        if !carried.new_target_uses.is_empty() {
            first.push(variable(&self.name("_nextTarget"), new_target()));
        }
        first
    }

    /// `_target = _nextTarget`
    pub fn round_target(&self) -> Option<VarDeclarator> {
        let is_used = !self.plan.carried.new_target_uses.is_empty();
        is_used.then(|| self.types.copy(&self.name("_target"), &self.name("_nextTarget")))
    }

    /// `_x = _args = void 0;`, so that a round's arguments live no longer than the round keeps them.
    pub fn release_carriers(&self) -> Option<Stmt> {
        let slots = self.slots.iter().filter(|slot| !slot.is_shared).map(|slot| &slot.carrier);
        self.release(slots.chain(&self.extra_carriers))
    }

    /// The same for the first round's arguments, where they came under other names.
    pub fn release_first_arguments(&self) -> Option<Stmt> {
        self.release(self.slots.iter().filter_map(|slot| slot.first.as_ref()))
    }

    pub fn release<'n>(&self, names: impl IntoIterator<Item = &'n Ident>) -> Option<Stmt> {
        let names: Vec<_> = names.into_iter().collect();
        // A long chain of assignments is as deep as it is long.
        let chain = |names: &[&Ident]| {
            names.iter().rfold(self.types.as_any(undefined()), |value, name| assign(name, value))
        };
        (!names.is_empty()).then(|| effect(sequence(names.chunks(8).map(chain).collect())))
    }

    /// Whether the function can wait at an `await` or a `yield`, while its variables live on.
    pub fn suspends(&self) -> bool {
        self.is_async || self.is_generator
    }
}

fn added_to(names: &mut Vec<Ident>, name: Ident) -> Ident {
    if !names.iter().rev().any(|known| known.sym == name.sym) {
        names.push(name.clone());
    }
    name
}
