//! Finds, by spelling, how a function may be entered again other than by a self call: through
//! another function, or as a callback. It takes a walk of the whole file, so few functions ask.

use std::cell::OnceCell;

use petgraph::{Graph, algo::kosaraju_scc};
use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::syntax::{
    assigned_member,
    call::{Invocation, last_name, member},
    function::function_span,
    inspected_operands, key_name, member_name, peel,
};

/// How much a name must show to count as the function of that name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// `g` or `this.g`.
    Strong,
    /// Also `other.g(…)`, which may be any object's.
    Any,
}

/// A function's name, where it is called or handed on.
pub struct Mention {
    pub name: Atom,
    pub span: Span,
    pub is_call: bool,
    evidence: Evidence,
    /// The named function that it stands in.
    caller: Atom,
}

#[derive(Default)]
pub struct CallGraph {
    /// In source order.
    mentions: Vec<Mention>,
    /// For each kind of evidence.
    cycles: [OnceCell<Cycles>; 2],
}

struct Cycles {
    /// A number that the names on one cycle share.
    numbers: FxHashMap<Atom, usize>,
    /// By that number, the mentions of those names. A function looks only at its own cycle's, so
    /// that a nest of functions is not read again at each level.
    mentions: Vec<Vec<usize>>,
}

impl CallGraph {
    pub fn of(program: &Program) -> Self {
        let mut walk = Walk::default();
        program.visit_with(&mut walk);
        walk.mentions.sort_by_key(|mention| mention.span.lo);
        Self { mentions: walk.mentions, ..Self::default() }
    }

    /// The mentions inside `function` that lead back to `name`, its own included.
    pub fn ways_back(
        &self,
        function: Span,
        name: &Atom,
        evidence: Evidence,
    ) -> impl Iterator<Item = &Mention> {
        let cycles = self.cycles[evidence as usize].get_or_init(|| self.cycles(evidence));
        let on_cycle = cycles.numbers.get(name).map_or(&[][..], |&own| &cycles.mentions[own]);
        let first = on_cycle.partition_point(|&index| self.mentions[index].span.lo < function.lo);
        on_cycle[first..]
            .iter()
            .map(|&index| &self.mentions[index])
            .take_while(move |mention| mention.span.lo < function.hi)
    }

    fn cycles(&self, evidence: Evidence) -> Cycles {
        let counted = || self.mentions.iter().enumerate().filter(|(_, it)| it.counts_as(evidence));
        let mut graph = Graph::<&Atom, ()>::new();
        let mut nodes = FxHashMap::default();
        for (_, mention) in counted() {
            let [from, to] = [&mention.caller, &mention.name]
                .map(|name| *nodes.entry(name).or_insert_with(|| graph.add_node(name)));
            graph.add_edge(from, to, ());
        }
        let cycles = kosaraju_scc(&graph);
        let mut numbers = FxHashMap::default();
        for (number, cycle) in cycles.iter().enumerate() {
            numbers.extend(cycle.iter().map(|&node| (graph[node].clone(), number)));
        }
        let mut mentions = vec![Vec::new(); cycles.len()];
        for (index, mention) in counted() {
            mentions[numbers[&mention.name]].push(index);
        }
        Cycles { numbers, mentions }
    }
}

impl Mention {
    fn counts_as(&self, evidence: Evidence) -> bool {
        evidence == Evidence::Any || self.evidence == Evidence::Strong
    }
}

#[derive(Default)]
struct Walk {
    mentions: Vec<Mention>,
    caller: Option<Atom>,
    /// The names ahead that are called, or only looked at as in `f.length` or `a === f`.
    not_handed_on: FxHashSet<Span>,
}

impl Walk {
    fn within(&mut self, name: Option<&Atom>, node: &impl VisitWith<Self>) {
        let outer = self.caller.clone();
        self.caller = name.cloned().or(outer.clone());
        node.visit_children_with(self);
        self.caller = outer;
    }

    fn look_at(&mut self, expr: &Expr) {
        self.not_handed_on.extend(last_name(expr).map(|_| expr.span()));
    }

    fn mention(&mut self, function: &Expr, is_call: bool) {
        let is_own = function.is_ident()
            || member(function).is_some_and(|member| peel(&member.obj).is_this());
        let evidence = if is_own { Evidence::Strong } else { Evidence::Any };
        if let (Some(name), Some(caller)) = (last_name(function), &self.caller)
            && (is_call || is_own)
        {
            let (name, caller) = (name.clone(), caller.clone());
            self.mentions.push(Mention { name, span: function.span(), is_call, evidence, caller });
        }
    }
}

fn holds<'a>(name: Option<&'a Atom>, value: Option<&Expr>) -> Option<&'a Atom> {
    value.and_then(|value| function_span(peel(value))).and(name)
}

impl Visit for Walk {
    fn visit_expr(&mut self, expr: &Expr) {
        if last_name(expr).is_some() && !self.not_handed_on.remove(&expr.span()) {
            self.mention(expr, false);
        }
        if let Some((function, _)) = Invocation::of(expr).and_then(|call| call.functions().last()) {
            self.mention(function, true);
            self.look_at(function);
        }
        // `f.bind(…)` hands `f` on.
        if last_name(expr).is_none_or(|name| name != "bind") {
            for operand in inspected_operands(expr) {
                self.look_at(operand);
            }
        }
        expr.visit_children_with(self);
    }

    fn visit_prop(&mut self, property: &Prop) {
        match property {
            Prop::Shorthand(name) => self.mention(&name.clone().into(), false),
            _ => property.visit_children_with(self),
        }
    }

    fn visit_fn_decl(&mut self, function: &FnDecl) {
        self.within(Some(&function.ident.sym), function);
    }

    fn visit_fn_expr(&mut self, function: &FnExpr) {
        self.within(function.ident.as_ref().map(|name| &name.sym), function);
    }

    fn visit_var_declarator(&mut self, variable: &VarDeclarator) {
        let name = variable.name.as_ident().map(|name| &name.sym);
        self.within(holds(name, variable.init.as_deref()), variable);
    }

    fn visit_assign_expr(&mut self, assignment: &AssignExpr) {
        let member = assigned_member(assignment);
        let name = assignment.left.as_ident().map(|name| &name.sym);
        let name = name.or(member.and_then(|member| member_name(&member.prop)));
        self.within(holds(name, Some(&assignment.right)), assignment);
    }

    fn visit_key_value_prop(&mut self, property: &KeyValueProp) {
        self.within(holds(key_name(&property.key), Some(&property.value)), property);
    }

    fn visit_method_prop(&mut self, method: &MethodProp) {
        self.within(key_name(&method.key), method);
    }

    fn visit_class_method(&mut self, method: &ClassMethod) {
        self.within(key_name(&method.key), method);
    }

    fn visit_class_prop(&mut self, field: &ClassProp) {
        self.within(holds(key_name(&field.key), field.value.as_deref()), field);
    }

    fn visit_private_method(&mut self, method: &PrivateMethod) {
        self.within(Some(&method.key.name), method);
    }

    fn visit_ts_type(&mut self, _: &TsType) {}
}
