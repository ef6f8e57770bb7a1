//! The walk that draws the outline.

use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast::{self as ast, *};
use swc_ecma_visit::VisitWith;

use super::{
    Function, FunctionKind, How, Outline, Owner, Use,
    receivers::is_in,
    value::{Receiver, Value},
};
use crate::syntax::{
    call::{Invocation, detached, last_name, member},
    function::function_span,
    is_name, member_name,
    pattern::{annotation_of, bound_names, target},
    peel,
};

/// The functions that call their callback later, on an empty stack.
const DEFERRING: &str = "setTimeout setInterval setImmediate nextTick queueMicrotask \
    requestAnimationFrame requestIdleCallback then catch finally";

/// The functions that mostly keep their callback, or only look at it. Passing a function to one is
/// no sign of recursion, and no proof against it: `on("x", () => f()); emit("x");`
const KEEPING: &str = "on once off addListener removeListener addEventListener \
    removeEventListener push add set has delete defineProperty assign captureStackTrace";

impl Outline {
    pub fn of(program: &Program) -> Self {
        let mut walk = Walk::default();
        walk.outline.scopes.push(0);
        program.visit_with(&mut walk);
        let Walk { mut outline, assignments, .. } = walk;
        for (name, scope, values) in assignments {
            let variable = outline.variable(&name, scope).unwrap_or((name, 0));
            outline.variables.entry(variable).or_default().extend(values);
        }
        outline
    }
}

#[derive(Default)]
pub(super) struct Walk {
    outline: Outline,
    pub place: Place,
    /// These wait for the end, since a declaration can follow them.
    pub assignments: Vec<(Atom, usize, Vec<Value>)>,
}

#[derive(Clone, Default)]
pub(super) struct Place {
    pub scope: usize,
    /// What the current function belongs to.
    pub owner: Option<Owner>,
    /// The same, but for an arrow, which has the `this` from outside.
    pub this: Option<Owner>,
    pub is_static: Option<bool>,
    function: Option<usize>,
}

/// What a value is put in.
#[derive(Clone, Copy)]
pub(super) enum Name<'a> {
    Variable(&'a Atom),
    Property(Option<&'a Owner>, Option<&'a Atom>),
    Nothing,
}

impl<'a> Name<'a> {
    fn text(self) -> Option<&'a Atom> {
        match self {
            Self::Variable(name) => Some(name),
            Self::Property(_, name) => name,
            Self::Nothing => None,
        }
    }
}

impl Walk {
    pub(super) fn declare(&mut self, name: &Atom, values: Vec<Value>) {
        self.outline.variables.entry((name.clone(), self.place.scope)).or_default().extend(values);
    }

    pub(super) fn bind(&mut self, pattern: &Pat, values: Vec<Value>) {
        if let Pat::Ident(name) = target(pattern) {
            return self.declare(&name.sym, annotation_of(pattern).map_or(values, Value::of_type));
        }
        let part = if values == [Value::Imported] { Value::Imported } else { Value::Unknown };
        for name in bound_names(pattern) {
            self.declare(&name.sym, vec![part.clone()]);
        }
    }

    pub(super) fn field(&mut self, owner: Option<Owner>, name: Option<&Atom>, values: Vec<Value>) {
        if let Some(name) = name {
            // Whoever reads the field has another `this`.
            let kind = if self.place.is_static == Some(true) { Value::Class } else { Value::Of };
            let this = self.place.owner.clone().map_or(Value::Unknown, kind);
            let stored = |value| if value == Value::This { this.clone() } else { value };
            let writes = self.outline.fields.entry(name.clone()).or_default();
            writes.entry(owner).or_default().extend(values.into_iter().map(stored));
        }
    }

    fn store(&mut self, name: &Atom, owner: Option<&Owner>) {
        self.outline
            .stored
            .entry(name.clone())
            .or_default()
            .insert(owner.cloned(), self.place.scope);
    }

    pub(super) fn within(&mut self, owner: Option<Owner>, visit: impl FnOnce(&mut Self)) {
        let outer = self.place.clone();
        self.place.owner = owner.or(outer.owner.clone());
        visit(self);
        self.place = outer;
    }

    pub(super) fn open_scope(&mut self) {
        self.outline.scopes.push(self.place.scope);
        self.place.scope = self.outline.scopes.len() - 1;
    }

    fn function(
        &mut self,
        name: Name,
        kind: FunctionKind,
        [span, definition]: [Span; 2],
        visit: impl FnOnce(&mut Self),
    ) {
        let (index, parent) = (self.outline.functions.len(), self.place.function);
        let text = name.text().cloned();
        let function = Function { span, definition, name: text, own_scope: None, kind, parent };
        self.outline.functions.push(function);
        if let Name::Variable(name) = name {
            self.outline.held_in.push((name.clone(), self.place.scope, index));
        }
        let owner = match name {
            Name::Property(Some(owner), Some(key)) => {
                self.outline.members.insert((owner.clone(), key.clone()), index);
                Some(owner.clone())
            }
            // `function Tree() { this.kids = new Map(); }`
            Name::Variable(name) if name.starts_with(char::is_uppercase) => Some(name.clone()),
            _ => None,
        };
        self.within(owner, |this| {
            this.place.function = Some(index);
            visit(this);
        });
    }

    pub(super) fn declared_function(&mut self, name: &Atom, node: &ast::Function) {
        self.declare(name, vec![Value::Unknown]);
        self.function(Name::Variable(name), FunctionKind::Plain, [node.span; 2], |this| {
            node.visit_with(this)
        });
    }

    /// `expr` is a function expression or an arrow.
    fn function_in(&mut self, name: Name, kind: FunctionKind, expr: &Expr, definition: Span) {
        let span = function_span(expr).expect("it is a function");
        let index = self.outline.functions.len();
        self.function(name, kind, [span, definition], |this| {
            if let Expr::Fn(FnExpr { ident: Some(own), .. }) = expr {
                this.open_scope();
                this.declare(&own.sym, vec![Value::Unknown]);
                this.outline.held_in.push((own.sym.clone(), this.place.scope, index));
                let function = &mut this.outline.functions[index];
                function.name.get_or_insert(own.sym.clone());
                function.own_scope = Some(this.place.scope);
            }
            expr.visit_children_with(this);
        });
    }

    /// Visits `value`, which `definition` puts in `name`.
    pub(super) fn held(&mut self, name: Name, value: &Expr, definition: Span) {
        let value = peel(value);
        if let Name::Property(owner, Some(key)) = name
            && is_name(value, key)
        {
            self.store(key, owner);
        }
        // What is put in `A.prototype` belongs to `A`.
        let as_owner = match name {
            Name::Property(owner, Some(key)) if key == "prototype" => owner,
            _ => name.text(),
        };
        match value {
            Expr::Object(object) => self.object(as_owner.cloned(), object),
            Expr::Class(ClassExpr { ident, class }) => {
                self.class(as_owner.or(ident.as_ref().map(|it| &it.sym)).cloned(), class);
            }
            Expr::Fn(_) | Expr::Arrow(_) => {
                self.function_in(name, FunctionKind::Plain, value, definition)
            }
            _ if let Some(call) = Invocation::of(value) => {
                self.call(value, &call, name.text().map(|_| (name, definition)));
            }
            _ => {
                self.note_getter(value);
                value.visit_children_with(self);
            }
        }
    }

    /// `result` is where the result goes, if that has a name.
    fn call(&mut self, expr: &Expr, call: &Invocation, result: Option<(Name, Span)>) {
        let has_arguments = call.args.is_none_or(|args| !args.is_empty());
        for (function, _) in call.functions() {
            self.note(function, call.span, How::Called { has_arguments });
        }
        let Some(args) = call.args else { return expr.visit_children_with(self) };
        self.callback(call.callee);

        let taker = last_name(call.callee).cloned().unwrap_or_else(|| "(anonymous)".into());
        let is_deferred = is_in(DEFERRING, &taker);
        let may_call_now = !is_deferred && !is_in(KEEPING, &taker);
        for argument in args.iter().map(|argument| peel(&argument.expr)) {
            match (function_span(argument), result) {
                (Some(span), _) if !may_call_now => {
                    let kind =
                        if is_deferred { FunctionKind::Deferred } else { FunctionKind::Plain };
                    self.function_in(Name::Nothing, kind, argument, span);
                }
                (Some(_), Some((name, definition))) => {
                    self.function_in(
                        name,
                        FunctionKind::Wrapped(taker.clone()),
                        argument,
                        definition,
                    );
                }
                _ => self.callback(argument),
            }
            // `f.call(f)` hands `f` to nothing else, and `check(this, Tree)` only looks at `Tree`.
            let passed = unbound(argument);
            let is_class =
                last_name(passed).is_some_and(|name| name.starts_with(char::is_uppercase));
            if call.iterated_callback().is_some_and(|callback| std::ptr::eq(callback, passed)) {
                self.note(passed, call.span, How::IteratedBy(taker.clone()));
            } else if may_call_now && !is_class && call.functions().count() == 1 {
                self.note(passed, call.span, How::PassedTo(taker.clone()));
            }
        }
    }

    /// A function that may be called at once counts with the one around it, unless it has a name.
    fn callback(&mut self, expr: &Expr) {
        match expr {
            Expr::Arrow(_) | Expr::Fn(FnExpr { ident: None, .. }) => expr.visit_children_with(self),
            _ => expr.visit_with(self),
        }
    }

    fn note(&mut self, function: &Expr, span: Span, how: How) {
        let Some(name) = last_name(function).cloned() else { return };
        let receiver = member(detached(function)).map(|member| Receiver::of(&member.obj));
        let Place { scope, owner, this, is_static, function: caller } = self.place.clone();
        let found =
            Use { name, span, receiver, how, scope, owner, this, is_static, function: caller };
        self.outline.uses.entry(function.span_hi()).or_insert(found);
    }

    /// `this.parent.depth` in `get depth()`.
    fn note_getter(&mut self, expr: &Expr) {
        let function = self.place.function.map(|index| &self.outline.functions[index]);
        let getter = function.filter(|function| function.kind == FunctionKind::Getter);
        if member(expr).is_some() && getter.is_some_and(|it| it.name.as_ref() == last_name(expr)) {
            self.note(expr, expr.span(), How::Read);
        }
    }

    pub(super) fn method(
        &mut self,
        key: Option<&Atom>,
        is_getter: bool,
        span: Span,
        node: &ast::Function,
    ) {
        // `get size() { return this.items.size; }` has no case that could end a recursion.
        let body = node.body.as_ref().map_or(&[][..], |body| &body.stmts);
        let only_forwards = matches!(body, [Stmt::Return(ReturnStmt { arg: Some(result), .. })] if result.is_member());
        let kind =
            if is_getter && !only_forwards { FunctionKind::Getter } else { FunctionKind::Plain };
        let owner = self.place.owner.clone();
        self.function(Name::Property(owner.as_ref(), key), kind, [node.span, span], |this| {
            node.visit_with(this)
        });
    }

    pub(super) fn property(
        &mut self,
        key: Option<&Atom>,
        ty: Option<&TsTypeAnn>,
        value: Option<&Expr>,
        span: Span,
    ) {
        let owner = self.place.owner.clone();
        let values = ty.map(|ty| Value::of_type(&ty.type_ann)).or(value.map(Value::of));
        self.field(owner.clone(), key, values.unwrap_or_default());
        if let Some(value) = value {
            self.held(Name::Property(owner.as_ref(), key), value, span);
        }
    }

    fn object(&mut self, name: Option<Owner>, object: &ObjectLit) {
        let name = name.unwrap_or_else(|| nameless(object.span));
        self.within(Some(name), |this| {
            this.place.is_static = None;
            object.props.visit_with(this);
        });
    }

    pub(super) fn class(&mut self, name: Option<Owner>, class: &Class) {
        let name = name.unwrap_or_else(|| nameless(class.span));
        let heritage = class.super_class.iter().chain(class.implements.iter().map(|it| &it.expr));
        // `extends mixin(Base)`
        let bases = heritage.flat_map(|base| {
            let mixed = Invocation::of(base).and_then(|call| call.args).unwrap_or_default();
            mixed.iter().map(|argument| &argument.expr).chain([base])
        });
        let bases = bases.filter_map(|base| last_name(base).cloned());
        self.outline.classes.entry(name.clone()).or_default().extend(bases);
        self.within(Some(name), |this| {
            this.place.this = this.place.owner.clone();
            class.visit_children_with(this);
        });
    }

    /// `A` in `A.m = …`, `A.prototype.m = …`, or `this.m = …` inside `A`.
    pub(super) fn owner_of(&self, object: &Expr) -> Option<Owner> {
        let object = peel(object);
        match member(object) {
            _ if object.is_this() => self.place.owner.clone(),
            Some(member) if member_name(&member.prop).is_some_and(|it| it == "prototype") => {
                last_name(peel(&member.obj)).cloned()
            }
            _ => last_name(object).cloned(),
        }
    }
}

/// No name is spelled so.
fn nameless(span: Span) -> Owner {
    span.lo.0.to_string().into()
}

/// `f` in `f.bind(…)`.
fn unbound(expr: &Expr) -> &Expr {
    let method = Invocation::of(expr).and_then(|call| member(call.callee));
    let bind = method.filter(|method| member_name(&method.prop).is_some_and(|it| it == "bind"));
    bind.map_or(expr, |bind| peel(&bind.obj))
}
