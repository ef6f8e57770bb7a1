//! Records the declarations, reads and writes of names.

use swc_atoms::Atom;
use swc_common::{BytePos, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{Recorder, SpecialName};
use crate::{
    analysis::{
        scopes::facts::ScopeKind,
        scopes::log::{Access, Declaration, Event},
    },
    syntax::{
        is_name,
        pattern::{Part, annotation_of, each_part},
        peel,
    },
};

impl Recorder<'_> {
    pub(super) fn is_tracked(&mut self, name: &Atom) -> bool {
        self.current().in_candidate || self.callable_names.contains(name)
    }

    pub(super) fn declare(&mut self, name: &Ident, kind: Declaration) {
        self.undefined_in_doubt |= name.sym == SpecialName::Undefined.spelling();
        if self.is_tracked(&name.sym) {
            let hoists =
                matches!(kind, Declaration::Var | Declaration::Hoisted | Declaration::Property);
            let scope = if hoists { self.current().var_scope } else { self.scope };
            let is_in_catch = matches!(kind, Declaration::Var) && self.caught.contains(&name.sym);
            let kind = if is_in_catch { Declaration::VarInCatch } else { kind };
            self.log.scopes[scope].declarations.push((name.clone(), kind));
        }
    }

    pub(super) fn declare_function(&mut self, name: &Ident, function: &Function) {
        if function.body.is_some() {
            if let Some(outer) = self.current().candidate {
                self.facts[outer].functions.push(name.sym.clone());
            }
            self.declare(name, Declaration::Function(function.span));
            if self.scope != self.current().var_scope && !self.current().strict {
                self.declare(name, Declaration::Hoisted);
            }
        }
        if let Some(&index) = self.by_span.get(&function.span) {
            self.facts[index].scope_kind = self.log.scopes[self.scope].scope_kind;
        }
        function.visit_with(self);
    }

    pub(super) fn with_own_name(
        &mut self,
        name: Option<&Ident>,
        kind: Declaration,
        node: &impl VisitWith<Self>,
    ) {
        let Some(name) = name else { return node.visit_with(self) };
        self.scoped(ScopeKind::Block, |this| {
            this.log.scopes[this.scope].declarations.push((name.clone(), kind));
            this.undefined_in_doubt |= name.sym == SpecialName::Undefined.spelling();
            node.visit_with(this);
        });
    }

    pub(super) fn access(&mut self, name: &Ident, access: Access) {
        if name.sym == SpecialName::Arguments.spelling() {
            self.arguments(name.span);
        }
        let current = self.current();
        let (id, in_candidate) = (current.id, current.in_candidate);
        if in_candidate || (matches!(access, Access::Write { .. }) && self.is_tracked(&name.sym)) {
            let (name, span) = (name.sym.clone(), name.span);
            self.log.events.push(Event::Use { name, span, function_scope: id, access });
        }
    }

    /// `done_at` is the end of the code that makes the write.
    pub(super) fn write(&mut self, name: &Ident, done_at: BytePos) {
        let loops = self.current().loops;
        self.access(name, Access::Write { loops, done_at });
    }

    pub(super) fn target(&mut self, target: &Expr, done_at: BytePos) {
        match peel(target) {
            Expr::Ident(name) => self.write(name, done_at),
            Expr::Member(member) => self.member_target(member),
            other => self.visit_expr(other),
        }
    }

    pub(super) fn member_target(&mut self, member: &MemberExpr) {
        if is_name(&member.obj, SpecialName::Arguments.spelling())
            && let Some(facts) = self.owner()
        {
            facts.arguments_written = true;
        }
        self.visit_member_expr(member);
    }

    pub(super) fn assigned(&mut self, part: Part, done_at: BytePos) {
        match part {
            Part::Name(name) => self.write(name, done_at),
            Part::Target(target) => self.target(target, done_at),
            Part::Value(value) => self.visit_expr(value),
        }
    }

    /// Declares the names of a pattern. `written` is where they have their values, if they get any.
    pub(super) fn bind(&mut self, pattern: &Pat, kind: Declaration, written: Option<BytePos>) {
        if let Some(ty) = annotation_of(pattern) {
            self.visit_ts_type(ty);
        }
        each_part(pattern, &mut |part| match part {
            Part::Name(name) => {
                self.declare(name, kind);
                if let Some(done_at) = written {
                    self.write(name, done_at);
                }
            }
            Part::Target(value) | Part::Value(value) => self.visit_expr(value),
        });
    }

    pub(super) fn declarators(&mut self, declarators: &[VarDeclarator], kind: Declaration) {
        for VarDeclarator { name, init, .. } in declarators {
            self.bind(name, kind, init.as_ref().map(|init| init.span_hi()));
            init.visit_with(self);
        }
    }
}
