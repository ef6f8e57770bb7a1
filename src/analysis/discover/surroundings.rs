//! Reads how a function is defined from the syntax around it: a variable, an assignment, a property
//! or a class member.

use swc_common::{BytePos, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::VisitWith;

use super::{
    definition::{CaptureSite, Definition, Key},
    finder::Finder,
};
use crate::syntax::{
    assigns_export, call::Invocation, function::function_span, key_name, member_name, peel,
};

/// How far a marker reaches along `a = b = …`. Unbounded, a long chain would take quadratic time.
const LONGEST_CHAIN: usize = 8;

impl Finder {
    /// Visits `value`, which is what `definition` holds.
    pub(super) fn held(
        &mut self,
        value: &Expr,
        from: BytePos,
        definition: impl FnOnce() -> Definition,
    ) {
        // In `a = b = function () {}`, it is `b` that holds the function.
        let first = peel(value).as_assign().filter(|first| first.op == op!("="));
        let chain = std::iter::successors(first, |outer| {
            peel(&outer.right).as_assign().filter(|inner| inner.op == op!("="))
        });
        let assignment = chain.take(LONGEST_CHAIN).last();
        let last = peel(assignment.map_or(value, |assignment| &assignment.right));
        let anonymous_class = last.as_class().filter(|class| class.ident.is_none());
        let span = function_span(last).or(anonymous_class.map(Spanned::span));
        if let (Some(span), None) = (span, &self.next) {
            let mut definition = definition();
            definition.contextually_typed |= !matches!(value, Expr::Fn(_) | Expr::Arrow(_));
            if let Some(assignment) = assignment {
                // In `var f = exports.f = …`, no setter runs before `f` has its value.
                let through_exports =
                    peel(value).span() == assignment.span && assigns_export(assignment);
                let outer = definition.variable.filter(|_| through_exports);
                definition = assigned(assignment);
                definition.variable = definition.variable.or(outer);
            }
            self.next = Some((span, definition, from));
        }
        // The marker of `const f = useCallback(function f() {})` is that function's.
        let wrapped = Invocation::of(last).and_then(|call| call.args?.first()?.expr.as_fn_expr());
        if let (Some(FnExpr { ident: Some(_), function }), None) = (wrapped, &self.next) {
            self.next = Some((function.span, Definition::naming(None), from));
        }
        value.visit_with(self);
    }

    pub(super) fn member(&mut self, class: &Class, site: &CaptureSite, member: &ClassMember) {
        let decorator = |own: &[Decorator], params: &[Param]| {
            let on_params = params.iter().flat_map(|param| &param.decorators);
            own.iter().chain(on_params).next().map(|d| d.span)
        };
        let gap = self.statement.gap;
        let (definition, function, name) = match member {
            ClassMember::Method(method @ ClassMethod { kind: MethodKind::Method, key, .. }) => {
                key.visit_with(self);
                let definition =
                    Definition::method(class.span, site, key_name(key), !method.is_static);
                (definition, &method.function, key.span())
            }
            ClassMember::PrivateMethod(method) if method.kind == MethodKind::Method => {
                let name = &method.key.name;
                let public = Definition::method(class.span, site, Some(name), !method.is_static);
                let definition =
                    Definition { key: Some(Key::PrivateMethod(name.clone())), ..public };
                (definition, &method.function, method.key.span)
            }
            ClassMember::ClassProp(field @ ClassProp { value: Some(value), .. }) => {
                field.decorators.visit_with(self);
                field.key.visit_with(self);
                return self.held(value, gap, || Definition {
                    decorator: decorator(&field.decorators, &[]),
                    contextually_typed: field.type_ann.is_some(),
                    ..Definition::property(key_name(&field.key).cloned().map(Key::Public))
                });
            }
            ClassMember::PrivateProp(field @ PrivateProp { value: Some(value), .. }) => {
                field.decorators.visit_with(self);
                return self.held(value, gap, || Definition {
                    decorator: decorator(&field.decorators, &[]),
                    contextually_typed: field.type_ann.is_some(),
                    ..Definition::property(Some(Key::PrivateField(field.key.name.clone())))
                });
            }
            _ => return member.visit_children_with(self),
        };
        let decorator = decorator(&function.decorators, &function.params);
        self.definition(function, Definition { decorator, ..definition }, gap, name.lo);
    }

    pub(super) fn property(&mut self, object: &ObjectLit, property: &Prop) {
        match property {
            Prop::Method(MethodProp { key, function }) => {
                key.visit_with(self);
                let definition =
                    Definition::method(object.span, &CaptureSite::default(), key_name(key), false);
                let definition = Definition { contextually_typed: true, ..definition };
                let name = key.span().lo;
                self.definition(function, definition, function.span.lo.min(name), name);
            }
            Prop::KeyValue(KeyValueProp { key, value }) => {
                key.visit_with(self);
                let name = key_name(key).filter(|name| *name != "__proto__");
                self.held(value, key.span().lo, || Definition {
                    contextually_typed: true,
                    literal: value.is_fn_expr().then_some(object.span),
                    ..Definition::property(name.cloned().map(Key::Public))
                });
            }
            _ => property.visit_children_with(self),
        }
    }
}

pub(super) fn assigned(assignment: &AssignExpr) -> Definition {
    let definition = match &assignment.left {
        AssignTarget::Simple(SimpleAssignTarget::Ident(name)) => Definition::variable(&name.sym),
        AssignTarget::Simple(SimpleAssignTarget::Member(member)) => {
            let key = match &member.prop {
                MemberProp::PrivateName(private) => Some(Key::PrivateField(private.name.clone())),
                property => member_name(property).cloned().map(Key::Public),
            };
            Definition { key, ..Definition::default() }
        }
        _ => Definition::default(),
    };
    Definition { contextually_typed: true, ..definition }
}
