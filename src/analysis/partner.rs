//! Finds, by spelling, the function through which a marked one recurses. Only errors need it.

use std::cell::Cell;

use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::syntax::{
    call::{Invocation, last_name},
    function::function_span,
    key_name, member_name, peel,
};

/// How many calls one search looks at. Unbounded, many broken markers would take quadratic time.
const LONGEST_SEARCH: usize = 500;

#[derive(Default)]
pub struct CallGraph {
    calls: FxHashMap<Atom, Vec<(Atom, Span)>>,
    caller: Option<Atom>,
}

impl CallGraph {
    pub fn of(program: &Program) -> Self {
        let mut graph = Self::default();
        program.visit_with(&mut graph);
        graph
    }

    /// The first call in `name` of another function that leads back to it.
    pub fn partner(&self, name: &Atom) -> Option<&(Atom, Span)> {
        let left = Cell::new(LONGEST_SEARCH);
        let is_allowed = |_: &_| left.replace(left.get().saturating_sub(1)) > 0;
        let callees =
            |caller: &Atom| self.calls.get(caller).into_iter().flatten().take_while(is_allowed);
        let mut seen = FxHashSet::default();
        callees(name).filter(|(first, _)| first != name).find(|(first, _)| {
            let mut pending = vec![first];
            while let Some(next) = pending.pop() {
                if next == name {
                    return true;
                }
                if seen.insert(next.clone()) {
                    pending.extend(callees(next).map(|(callee, _)| callee));
                }
            }
            false
        })
    }

    fn within(&mut self, name: Option<&Atom>, node: &impl VisitWith<Self>) {
        let outer = self.caller.clone();
        self.caller = name.cloned().or(outer.clone());
        node.visit_children_with(self);
        self.caller = outer;
    }
}

fn holds<'a>(name: Option<&'a Atom>, value: Option<&Expr>) -> Option<&'a Atom> {
    value.and_then(|value| function_span(peel(value))).and(name)
}

impl Visit for CallGraph {
    fn visit_expr(&mut self, expr: &Expr) {
        if let (Some(call), Some(caller)) = (Invocation::of(expr), &self.caller) {
            let callee = call.functions().last().and_then(|(function, _)| last_name(function));
            let edge = callee.map(|callee| (callee.clone(), call.callee.span()));
            self.calls.entry(caller.clone()).or_default().extend(edge);
        }
        expr.visit_children_with(self);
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
        let member = assignment.left.as_simple().and_then(SimpleAssignTarget::as_member);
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

    fn visit_private_method(&mut self, method: &PrivateMethod) {
        self.within(Some(&method.key.name), method);
    }
}
