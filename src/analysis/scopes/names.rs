//! Records the declarations, reads and writes of names.

use swc_atoms::Atom;
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::Recorder;
use crate::{
    analysis::{
        bindings::{Access, Event, Kind},
        facts::Place,
    },
    syntax::{
        call::member,
        pattern::{Part, each_part},
        peel,
    },
};

impl Recorder<'_> {
    pub(super) fn is_tracked(&mut self, name: &Atom) -> bool {
        self.frame().in_candidate || self.callable_names.contains(name)
    }

    pub(super) fn declare(&mut self, name: &Ident, kind: Kind) {
        self.undefined_in_doubt |= name.sym == "undefined";
        if self.is_tracked(&name.sym) {
            let hoists = matches!(kind, Kind::Var | Kind::Hoisted | Kind::Property);
            let scope = if hoists { self.frame().var_scope } else { self.scope };
            self.log.scopes[scope].declarations.push((name.clone(), kind));
        }
    }

    pub(super) fn declare_function(&mut self, name: &Ident, function: &Function) {
        if function.body.is_some() {
            if let Some(outer) = self.frame().candidate {
                self.facts[outer].declares_function = true;
            }
            self.declare(name, Kind::Function(function.span));
            if self.scope != self.frame().var_scope && !self.frame().strict {
                self.declare(name, Kind::Hoisted);
            }
        }
        if let Some(&index) = self.by_span.get(&function.span) {
            self.facts[index].place = self.log.scopes[self.scope].place;
        }
        function.visit_with(self);
    }

    pub(super) fn with_own_name(
        &mut self,
        name: Option<&Ident>,
        kind: Kind,
        node: &impl VisitWith<Self>,
    ) {
        let Some(name) = name else { return node.visit_with(self) };
        self.scoped(Place::Block, |this| {
            this.log.scopes[this.scope].declarations.push((name.clone(), kind));
            this.undefined_in_doubt |= name.sym == "undefined";
            node.visit_with(this);
        });
    }

    pub(super) fn access(&mut self, name: &Ident, access: Access) {
        if name.sym == "arguments" {
            self.arguments(name.span);
        }
        let frame = self.frame();
        let (id, in_candidate) = (frame.id, frame.in_candidate);
        if in_candidate || (matches!(access, Access::Write { .. }) && self.is_tracked(&name.sym)) {
            let (name, span) = (name.sym.clone(), name.span);
            self.log.events.push(Event::Use { name, span, frame: id, access });
        }
    }

    pub(super) fn write(&mut self, name: &Ident) {
        let loops = self.frame().loops;
        self.access(name, Access::Write { loops });
    }

    pub(super) fn target(&mut self, target: &Expr) {
        match peel(target) {
            Expr::Ident(name) => self.write(name),
            other => {
                let this_is_global = self.this_is_global();
                member(other).iter().for_each(|member| self.patches.target(member, this_is_global));
                self.visit_expr(other);
            }
        }
    }

    pub(super) fn part(&mut self, part: Part, kind: Option<Kind>, writes: bool) {
        match part {
            Part::Name(name) => {
                kind.into_iter().for_each(|kind| self.declare(name, kind));
                if writes {
                    self.write(name);
                }
            }
            Part::Target(target) => self.target(target),
            Part::Value(value) => self.visit_expr(value),
        }
    }

    pub(super) fn bind(&mut self, pattern: &Pat, kind: Kind, writes: bool) {
        each_part(pattern, &mut |part| self.part(part, Some(kind), writes));
    }

    pub(super) fn declarators(
        &mut self,
        declarators: &[VarDeclarator],
        kind: Kind,
        in_loop_head: bool,
    ) {
        for VarDeclarator { name, init, .. } in declarators {
            self.bind(name, kind, in_loop_head || init.is_some());
            init.visit_with(self);
        }
    }
}
