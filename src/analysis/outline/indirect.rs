//! Finds the recursion that makes no self call, and that tailloop therefore leaves.

use petgraph::{Graph, algo::kosaraju_scc};
use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::Span;

use super::{Function, FunctionKind, How, Outline, Use, receivers::Kinship, value::Receiver};
use crate::analysis::reason::Reason;

#[derive(Default)]
pub struct Indirect {
    /// The functions that reach themselves as a callback, as a getter or through a wrapper.
    pub functions: Vec<Member>,
    /// The functions that reach themselves through one another, each with its first call of another.
    pub cycles: Vec<Vec<Member>>,
}

#[derive(Clone)]
pub struct Member {
    pub name: Atom,
    pub span: Span,
    /// The whole declaration, property or assignment.
    pub definition: Span,
    pub calls: Vec<(Span, Reason)>,
    /// Each of those reads a property of an object that the file says nothing about.
    pub may_only_delegate: bool,
    /// `@stacksafe` could reach each of them.
    pub is_within_reach: bool,
}

impl Outline {
    pub fn indirect_recursion(&self) -> Indirect {
        let links = self.links();
        let mut own = FxHashMap::<usize, Vec<_>>::default();
        for &(_, function, call) in links.iter().filter(|(from, to, _)| from == to) {
            let Function { kind, own_scope, .. } = &self.functions[function];
            let scope = self.variable(&call.name, call.scope).map(|(_, scope)| scope);
            let is_own_name = call.receiver.is_none() && scope == *own_scope;
            let reason = match (kind, &call.how) {
                (FunctionKind::Wrapped(wrapper), _) if !is_own_name => {
                    Reason::Wrapped(wrapper.clone())
                }
                (_, How::PassedTo(taker) | How::IteratedBy(taker)) => {
                    Reason::PassedOn(taker.clone())
                }
                (_, How::Read) => Reason::Getter,
                (_, How::Called { .. }) => continue,
            };
            own.entry(function).or_default().push((call, reason));
        }
        let functions = own.into_iter().map(|(index, calls)| self.member(index, calls)).collect();
        Indirect { functions, cycles: self.cycles(&links) }
    }

    fn member(&self, index: usize, calls: Vec<(&Use, Reason)>) -> Member {
        let may_only_delegate = calls
            .iter()
            .all(|(call, _)| call.how == How::Read && self.kinship_of(call) > Kinship::Likely);
        let is_within_reach = calls.iter().all(|(call, _)| matches!(call.how, How::IteratedBy(_)));
        let calls = calls.into_iter().map(|(call, reason)| (call.span, reason)).collect();
        let function = &self.functions[index];
        let name = function.name.clone().unwrap_or_default();
        Member {
            name,
            span: function.span,
            definition: function.definition,
            calls,
            may_only_delegate,
            is_within_reach,
        }
    }

    /// The caller, the callee and the use, for each use that means a function of the file.
    fn links(&self) -> Vec<(usize, usize, &Use)> {
        let variables: FxHashMap<_, _> = (self.held_in.iter())
            .filter_map(|(name, scope, index)| Some((self.variable(name, *scope)?, *index)))
            .collect();
        let callee = |call: &Use| {
            let member = |owner: &Atom| self.members.get(&(owner.clone(), call.name.clone()));
            let is_kin = || call.how == How::Read && self.kinship_of(call) <= Kinship::Unknown;
            match &call.receiver {
                None => variables.get(&self.variable(&call.name, call.scope)?),
                Some(Receiver::This) => member(call.owner.as_ref()?),
                Some(_) if is_kin() => member(call.owner.as_ref()?),
                Some(Receiver::Variable(owner)) => member(owner),
                Some(_) => None,
            }
        };
        let mut uses: Vec<_> =
            self.uses.values().filter_map(|call| Some((*callee(call)?, call))).collect();
        uses.sort_by_key(|(_, call)| call.span.lo);

        // `const sizes = kids.map(…)` makes no function, and nor does `const stop = watch(() => stop())`.
        let is_function =
            |(_, call): &&(usize, &Use)| call.how == How::Called { has_arguments: true };
        let called: FxHashSet<_> = uses.iter().filter(is_function).map(|it| it.0).collect();
        let is_callback = |index: usize| {
            matches!(self.functions[index].kind, FunctionKind::Wrapped(_))
                && !called.contains(&index)
        };
        let link = |&(callee, call): &(usize, _)| {
            let call: &Use = call;
            let mut outwards =
                std::iter::successors(call.function, |&at| self.functions[at].parent);
            Some((outwards.find(|&at| !is_callback(at))?, callee, call))
        };
        uses.iter().filter(|(callee, _)| !is_callback(*callee)).filter_map(link).collect()
    }

    fn cycles(&self, links: &[(usize, usize, &Use)]) -> Vec<Vec<Member>> {
        let edges = links.iter().map(|&(from, to, _)| (from as u32, to as u32));
        let mut cycles = kosaraju_scc(&Graph::<(), ()>::from_edges(edges));
        cycles.retain(|cycle| cycle.len() > 1);
        let numbers: FxHashMap<_, _> = (cycles.iter().enumerate())
            .flat_map(|(number, cycle)| cycle.iter().map(move |node| (node.index(), number)))
            .collect();

        let mut members = vec![Vec::new(); cycles.len()];
        let mut listed = FxHashSet::default();
        for &(from, to, call) in links.iter().filter(|(from, to, _)| from != to) {
            if let Some(number) = numbers.get(&from)
                && numbers.get(&to) == Some(number)
                && listed.insert(from)
            {
                let reason = Reason::MutualRecursion(call.name.clone(), call.span);
                members[*number].push(self.member(from, vec![(call, reason)]));
            }
        }
        for cycle in &mut members {
            cycle.sort_by_key(|member| member.span.lo);
        }
        members.sort_by_key(|cycle| cycle[0].span.lo);
        members
    }
}
