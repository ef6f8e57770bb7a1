//! The first walk. By spelling alone, it finds the functions that are marked or that contain a
//! call of one of their names. Most files have none, and the analysis ends here.

use rustc_hash::FxHashMap;
use swc_atoms::Atom;
use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{
    Settings,
    holder::{Holder, Home, Key},
    index::Index,
    markers::{Marker, Markers},
    survey::Survey,
};
use crate::syntax::{
    assigns_export,
    call::{Invocation, last_name, member},
    function::function_span,
    key_name, member_name, peel, string_value,
};

/// How far a marker reaches along `a = b = …`. Unbounded, a long chain would take quadratic time.
const LONGEST_CHAIN: usize = 8;

pub struct Candidate {
    pub span: Span,
    pub holder: Holder,
    pub markers: Vec<Marker>,
    /// Its function expressions, and where each is made.
    pub closures: FxHashMap<Span, Home>,
}

#[derive(Clone, Copy, Default)]
struct Calls {
    all: usize,
    /// `f()` and `this.f()`. Any other can reach only a property or a marked function.
    direct: usize,
}

pub struct Finder {
    pub found: Vec<Candidate>,
    pub markers: Markers,
    pub survey: Survey,
    pub index: Index,
    /// For each name of a function, the calls so far that end in it.
    calls: FxHashMap<Atom, Calls>,
    /// The holder of the function that comes next, and the first token that its marker may precede.
    next: Option<(Span, Holder, BytePos)>,
    /// Where the gap before the current statement or member starts. A marker anywhere in it counts,
    /// since it holds only comments and overload signatures, which a host may have stripped.
    gap: BytePos,
    previous_end: BytePos,
    /// The current statement or member, and whether an overload signature comes just before it.
    item: (Span, bool),
    follows_overload: bool,
    /// The function expressions of the functions that are open.
    closures: Vec<(Span, Home)>,
}

impl Finder {
    pub fn new(markers: Markers, settings: Settings) -> Self {
        Self {
            found: Vec::new(),
            markers,
            survey: Survey::default(),
            index: Index::new(settings),
            calls: FxHashMap::default(),
            next: None,
            gap: BytePos(0),
            previous_end: BytePos(0),
            item: Default::default(),
            follows_overload: false,
            closures: Vec::new(),
        }
    }

    fn function(
        &mut self,
        span: Span,
        holder: Holder,
        mut markers: Vec<Marker>,
        visit: impl FnOnce(&mut Self),
    ) {
        markers.extend(self.markers.claim_pinned(span));
        let is_property = holder.key.is_some();
        let calls = |this: &mut Self| -> usize {
            let counts = holder.names().map(|name| *this.calls.entry(name.clone()).or_default());
            counts.map(|calls| if is_property { calls.all } else { calls.direct }).sum()
        };
        let (before, outer_closures) = (calls(self), self.closures.len());
        visit(self);
        let closures = self.closures.drain(outer_closures..).collect::<Vec<_>>();
        let calls_itself = calls(self) > before;
        if (calls_itself || !markers.is_empty()) && !span.is_dummy() {
            self.found.push(Candidate {
                span,
                holder,
                markers,
                closures: closures.into_iter().collect(),
            });
        }
    }

    fn expression(&mut self, span: Span, name: Option<&Ident>, visit: impl FnOnce(&mut Self)) {
        let (mut holder, from) = match self.next.take() {
            Some((next, holder, from)) if next == span => (holder, from),
            _ => (Holder::naming(None), span.lo),
        };
        if let Some(name) = name {
            holder.own_name = Some(name.sym.clone());
            holder.home = Home::default();
        }
        // At the start of a statement, a parenthesis before it could continue the line above.
        if span.lo != self.item.0.lo && !span.is_dummy() {
            self.closures.push((span, holder.home.clone()));
        }
        let markers = self.markers.claim(from, span.lo);
        self.function(span, holder, markers, visit);
    }

    fn definition(&mut self, function: &Function, holder: Holder, from: BytePos, name: BytePos) {
        if function.body.is_some() {
            let markers = self.markers.claim(from, name);
            let holder = Holder { is_overloaded: self.item.1, ..holder };
            self.function(function.span, holder, markers, |this| function.visit_with(this));
        } else {
            function.visit_with(self);
        }
    }

    fn declaration(&mut self, name: Option<&Ident>, function: &Function) {
        let variable = name.map(|name| name.sym.clone());
        let holder = Holder { variable, home: Home::Declaration, ..Holder::default() };
        name.iter().for_each(|name| self.visit_ident(name));
        self.definition(function, holder, self.gap, function.span.lo);
    }

    /// Visits `value`, which is what `holder` holds.
    fn held(&mut self, value: &Expr, from: BytePos, holder: impl FnOnce() -> Holder) {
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
            let mut holder = holder();
            holder.contextually_typed |= !matches!(value, Expr::Fn(_) | Expr::Arrow(_));
            if let Some(assignment) = assignment {
                // In `var f = exports.f = …`, no setter runs before `f` has its value.
                let through_exports =
                    peel(value).span() == assignment.span && assigns_export(assignment);
                let outer = holder.variable.filter(|_| through_exports);
                holder = assigned(assignment);
                holder.variable = holder.variable.or(outer);
            }
            self.next = Some((span, holder, from));
        }
        value.visit_with(self);
    }

    /// Visits a statement or a class member.
    fn item(&mut self, span: Span, is_overload: bool, visit: impl FnOnce(&mut Self)) {
        let gap = self.previous_end;
        (self.gap, self.previous_end) = (gap, span.lo + BytePos(1));
        self.item = (span, std::mem::take(&mut self.follows_overload));
        visit(self);
        self.follows_overload = is_overload;
        self.previous_end = if is_overload || span.is_dummy() { gap } else { span.hi };
    }

    fn member(&mut self, class: &Class, home: &Home, member: &ClassMember) {
        let decorator = |own: &[Decorator], params: &[Param]| {
            let on_params = params.iter().flat_map(|param| &param.decorators);
            own.iter().chain(on_params).chain(&class.decorators).next().map(|d| d.span)
        };
        let gap = self.gap;
        let (holder, function, name) = match member {
            ClassMember::Method(method @ ClassMethod { kind: MethodKind::Method, key, .. }) => {
                key.visit_with(self);
                let holder = Holder::method(class.span, home, key_name(key), !method.is_static);
                (holder, &method.function, key.span())
            }
            ClassMember::PrivateMethod(method) if method.kind == MethodKind::Method => {
                let key = Some(Key::PrivateMethod(method.key.name.clone()));
                let holder = Holder { key, home: Home::Unreachable, ..Holder::default() };
                (holder, &method.function, method.key.span)
            }
            ClassMember::ClassProp(field @ ClassProp { value: Some(value), .. }) => {
                field.decorators.visit_with(self);
                field.key.visit_with(self);
                return self.held(value, gap, || Holder {
                    decorator: decorator(&field.decorators, &[]),
                    contextually_typed: field.type_ann.is_some(),
                    ..Holder::property(key_name(&field.key).cloned().map(Key::Public))
                });
            }
            ClassMember::PrivateProp(field @ PrivateProp { value: Some(value), .. }) => {
                field.decorators.visit_with(self);
                return self.held(value, gap, || Holder {
                    decorator: decorator(&field.decorators, &[]),
                    contextually_typed: field.type_ann.is_some(),
                    ..Holder::property(Some(Key::PrivateField(field.key.name.clone())))
                });
            }
            _ => return member.visit_children_with(self),
        };
        let decorator = decorator(&function.decorators, &function.params);
        self.definition(function, Holder { decorator, ..holder }, gap, name.lo);
    }

    fn property(&mut self, object: &ObjectLit, property: &Prop) {
        match property {
            Prop::Method(MethodProp { key, function }) => {
                key.visit_with(self);
                let holder = Holder::method(object.span, &Home::default(), key_name(key), false);
                let holder = Holder { contextually_typed: true, ..holder };
                let name = key.span().lo;
                self.definition(function, holder, function.span.lo.min(name), name);
            }
            Prop::KeyValue(KeyValueProp { key, value }) => {
                key.visit_with(self);
                let name = key_name(key).filter(|name| *name != "__proto__");
                self.held(value, key.span().lo, || Holder {
                    contextually_typed: true,
                    literal: value.is_fn_expr().then_some(object.span),
                    ..Holder::property(name.cloned().map(Key::Public))
                });
            }
            _ => property.visit_children_with(self),
        }
    }

    fn call(&mut self, call: Invocation) {
        for (function, _) in call.functions() {
            if let Some(calls) = last_name(function).and_then(|name| self.calls.get_mut(name)) {
                calls.all += 1;
                calls.direct +=
                    usize::from(member(function).is_none_or(|member| peel(&member.obj).is_this()));
            }
        }
    }
}

fn assigned(assignment: &AssignExpr) -> Holder {
    let holder = match &assignment.left {
        AssignTarget::Simple(SimpleAssignTarget::Ident(name)) => Holder::variable(&name.sym),
        AssignTarget::Simple(SimpleAssignTarget::Member(member)) => {
            let key = match &member.prop {
                MemberProp::PrivateName(private) => Some(Key::PrivateField(private.name.clone())),
                property => member_name(property).cloned().map(Key::Public),
            };
            Holder { key, ..Holder::default() }
        }
        _ => Holder::default(),
    };
    Holder { contextually_typed: true, ..holder }
}

fn is_overload(declaration: Option<&Decl>) -> bool {
    matches!(declaration, Some(Decl::Fn(declaration)) if declaration.function.body.is_none())
}

fn is_ambient(declaration: &Decl) -> bool {
    match declaration {
        Decl::Fn(FnDecl { declare, .. }) | Decl::Class(ClassDecl { declare, .. }) => *declare,
        Decl::Var(variables) => variables.declare,
        Decl::TsModule(namespace) => namespace.declare,
        _ => false,
    }
}

impl Visit for Finder {
    fn visit_expr(&mut self, expr: &Expr) {
        if !self.survey.enter(expr) {
            return;
        }
        self.survey.expr(expr);
        match expr {
            Expr::Fn(FnExpr { ident, function }) => {
                self.expression(function.span, ident.as_ref(), |this| {
                    expr.visit_children_with(this)
                });
            }
            Expr::Arrow(arrow) => self.expression(arrow.span, None, |this| arrow.visit_with(this)),
            Expr::Assign(assignment)
                if assignment.op == op!("=") || assignment.op.may_short_circuit() =>
            {
                let next = self.next.take();
                assignment.left.visit_with(self);
                self.next = next;
                self.held(&assignment.right, assignment.span.lo, || assigned(assignment));
            }
            Expr::Paren(paren) if self.next.is_none() && function_span(&paren.expr).is_some() => {
                self.held(&paren.expr, paren.span.lo, || Holder::naming(None));
            }
            Expr::Tpl(_) if let Some(name) = string_value(expr) => {
                self.index.add(name, expr.span_lo());
            }
            _ => {
                if let Some(call) = Invocation::of(expr) {
                    self.call(call);
                }
                expr.visit_children_with(self);
            }
        }
        self.survey.leave();
    }

    fn visit_object_lit(&mut self, object: &ObjectLit) {
        for property in &object.props {
            match property {
                PropOrSpread::Prop(property) => {
                    self.survey.property(property);
                    self.property(object, property);
                }
                _ => property.visit_with(self),
            }
        }
    }

    fn visit_var_decl(&mut self, declaration: &VarDecl) {
        self.survey.es2015 |= declaration.kind != VarDeclKind::Var;
        let gap = self.gap;
        for VarDeclarator { name, init, .. } in &declaration.decls {
            name.visit_with(self);
            match (name, init) {
                (Pat::Ident(name), Some(value)) => self.held(value, gap, || Holder {
                    contextually_typed: name.type_ann.is_some(),
                    is_annotated: name.type_ann.is_some(),
                    ..Holder::variable(&name.sym)
                }),
                _ => init.visit_with(self),
            }
        }
    }

    fn visit_assign_pat(&mut self, AssignPat { left, right, span }: &AssignPat) {
        left.visit_with(self);
        self.held(right, span.lo, || Holder::naming(left.as_ident().map(|name| &name.id)));
    }

    fn visit_assign_pat_prop(&mut self, AssignPatProp { key, value, span }: &AssignPatProp) {
        key.visit_with(self);
        value.iter().for_each(|value| self.held(value, span.lo, || Holder::naming(Some(key))));
    }

    fn visit_fn_decl(&mut self, declaration: &FnDecl) {
        self.declaration(Some(&declaration.ident), &declaration.function);
    }

    fn visit_export_default_decl(&mut self, export: &ExportDefaultDecl) {
        match &export.decl {
            DefaultDecl::Fn(FnExpr { ident, function }) => {
                self.declaration(ident.as_ref(), function)
            }
            other => other.visit_with(self),
        }
    }

    fn visit_export_default_expr(&mut self, export: &ExportDefaultExpr) {
        self.held(&export.expr, self.gap, || Holder::naming(Some(&"default".into())));
    }

    fn visit_class(&mut self, class: &Class) {
        self.survey.es2015 = true;
        let home = self.next.take().map(|(_, holder, _)| holder.home).unwrap_or_default();
        class.decorators.visit_with(self);
        class.super_class.visit_with(self);
        self.previous_end = class.span.lo + BytePos(1);
        for member in &class.body {
            let is_overload = member.as_method().is_some_and(|m| m.function.body.is_none())
                || member.as_private_method().is_some_and(|m| m.function.body.is_none());
            self.item(member.span(), is_overload, |this| this.member(class, &home, member));
        }
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        self.previous_end = body.span.lo + BytePos(1);
        body.visit_children_with(self);
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        if self.survey.enter(stmt) {
            self.survey.es2015 |= stmt.is_for_of();
            self.item(stmt.span(), is_overload(stmt.as_decl()), |this| {
                stmt.visit_children_with(this)
            });
            self.survey.leave();
        }
    }

    fn visit_module_decl(&mut self, declaration: &ModuleDecl) {
        let is_overload = match declaration {
            ModuleDecl::ExportDefaultDecl(export) => {
                export.decl.as_fn_expr().is_some_and(|default| default.function.body.is_none())
            }
            _ => is_overload(declaration.as_export_decl().map(|export| &export.decl)),
        };
        self.item(declaration.span(), is_overload, |this| declaration.visit_children_with(this));
    }

    fn visit_decl(&mut self, declaration: &Decl) {
        self.survey.typed |=
            matches!(declaration, Decl::TsInterface(_) | Decl::TsEnum(_) | Decl::TsModule(_));
        // tsc copies a marker to `declare function f(): void`, where it has nothing left to ask.
        if is_ambient(declaration) {
            self.survey.typed = true;
            self.markers.claim(self.gap, declaration.span_hi() - BytePos(1));
        }
        declaration.visit_children_with(self);
    }

    fn visit_ts_type(&mut self, ty: &TsType) {
        self.survey.typed = true;
        if self.survey.enter(ty) {
            ty.visit_children_with(self);
            self.survey.leave();
        }
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        self.survey.es2015 |= !pattern.is_ident() && !pattern.is_expr();
        pattern.visit_children_with(self);
    }

    fn visit_function(&mut self, function: &Function) {
        self.survey.es2015 |= function.is_async || function.is_generator;
        function.visit_children_with(self);
    }

    fn visit_expr_or_spread(&mut self, element: &ExprOrSpread) {
        self.survey.es2015 |= element.spread.is_some();
        element.expr.visit_with(self);
    }

    fn visit_ident(&mut self, ident: &Ident) {
        self.survey.name(&ident.sym);
        self.index.add(&ident.sym, ident.span.lo);
    }

    fn visit_str(&mut self, key: &Str) {
        key.value.as_atom().into_iter().for_each(|name| self.index.add(name, key.span.lo));
    }

    fn visit_ident_name(&mut self, name: &IdentName) {
        self.index.add(&name.sym, name.span.lo);
    }
}
