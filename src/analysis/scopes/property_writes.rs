//! The properties that a file writes, where those can change what a self call does: `call`, `apply`,
//! and those of the global object, among which are a script's functions. It takes a walk of the
//! whole file, so it is made only for a function that depends on one.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::syntax::{
    assigned_member, assigns_export,
    call::{Invocation, Via, last_name, member},
    inspected_operands, is_name, key_name, member_name, peel, string_value, wrapped_target,
};

/// What an expression is known to hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Object {
    Global,
    FunctionPrototype,
    /// `exports` or `A.prototype`, which are neither.
    Other,
    /// Either of the first two, if the file has let that one into a variable.
    Unknown,
    /// Whatever `{ name: … }` may be copied onto, or `f(a, "name")` may write to.
    Hinted,
}

#[derive(Default)]
pub struct PropertyWrites {
    /// The first write of each name on each object. A computed key has no name.
    writes: FxHashMap<(Object, Option<Atom>), Span>,
    /// The objects that the file uses as values, as in `var root = this`.
    aliased: FxHashSet<Object>,
    /// It uses `require` or `exports` as it starts, so its functions are not global.
    is_commonjs: bool,
}

impl PropertyWrites {
    pub fn of(program: &Program) -> Self {
        let mut declared = DeclaredNames::default();
        program.visit_with(&mut declared);
        let mut walk = Walk { shadowed: declared.0, this: Some(This::Global), ..Walk::default() };
        program.visit_with(&mut walk);
        let is_commonjs = match program {
            Program::Script(script) => script.body.iter().any(needs_commonjs),
            _ => false,
        };
        Self { is_commonjs, ..walk.found }
    }

    /// A write that may have changed what `f.call` or `f.apply` does.
    pub fn to_method(&self, via: Via) -> Option<Span> {
        [Object::Unknown, Object::Hinted, Object::FunctionPrototype, Object::Other, Object::Global]
            .into_iter()
            .find_map(|object| self.writes.get(&(object, Some(via.method()?.into()))).copied())
    }

    /// A write that may have changed that method for every function, generated ones included.
    pub fn to_builtin(&self, via: Via) -> Option<Span> {
        let name = Some(Atom::from(via.method()?));
        // `{ call: node }` is everywhere, and is a patch only in a file that copies onto the prototype.
        let is_copied_onto = self.writes.contains_key(&(Object::FunctionPrototype, None));
        let hint = self.writes.get(&(Object::Hinted, name.clone())).filter(|_| is_copied_onto);
        self.to(Object::FunctionPrototype, &[Object::Unknown], name).or(hint.copied())
    }

    /// A write that may have replaced the function `name` at the top of a script.
    pub fn to_global(&self, name: &Atom) -> Option<Span> {
        let to = |name| self.to(Object::Global, &[Object::Unknown, Object::Hinted], name);
        to(Some(name.clone())).or(to(None))
    }

    /// Writes to `aliases` count if the file has let `object` into a variable.
    fn to(&self, object: Object, aliases: &[Object], name: Option<Atom>) -> Option<Span> {
        let is_moot = object == Object::Global && self.is_commonjs;
        let aliases = if self.aliased.contains(&object) && !is_moot { aliases } else { &[] };
        let mut objects = [&object].into_iter().chain(aliases);
        objects.find_map(|&object| self.writes.get(&(object, name.clone())).copied())
    }
}

fn names_global(name: &str) -> bool {
    matches!(name, "globalThis" | "window" | "self" | "global")
}

/// The names of the global object that the file uses for something else, as in `var self = this`.
#[derive(Default)]
struct DeclaredNames(FxHashSet<Atom>);

impl Visit for DeclaredNames {
    fn visit_binding_ident(&mut self, name: &BindingIdent) {
        self.0.extend(names_global(&name.sym).then(|| name.sym.clone()));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum This {
    /// At the top, or in `(function () { … })()`.
    Global,
    /// In a function that may be called without a receiver.
    MaybeGlobal,
}

#[derive(Default)]
struct Walk {
    found: PropertyWrites,
    shadowed: FxHashSet<Atom>,
    this: Option<This>,
    /// The statements around the current node, its own included.
    depth: usize,
    /// The expressions ahead whose value is only looked at, as in `window.a` or `a === window`.
    inspected: FxHashSet<Span>,
    called_at_once: Span,
}

impl Walk {
    fn object(&self, expr: &Expr) -> Object {
        let expr = peel(expr);
        let of_functions = |constructor| {
            last_name(peel(constructor)).is_some_and(|n| n == "Function" || n == "constructor")
        };
        if let Some(call) = Invocation::of(expr) {
            return match last_name(call.callee).map(Atom::as_str) {
                // `Function("return this")()`, `(0, eval)("this")`
                _ if Invocation::of(call.callee).is_some_and(|f| is_name(f.callee, "Function")) => {
                    Object::Global
                }
                None if call.callee.as_seq().is_some_and(ends_in_eval) => Object::Global,
                Some("getPrototypeOf") => Object::FunctionPrototype,
                _ => Object::Unknown,
            };
        }
        match (last_name(expr), member(expr)) {
            _ if expr.is_this() && self.this == Some(This::Global) => Object::Global,
            (Some(name), None) if self.shadowed.contains(name) => Object::Unknown,
            (Some(name), _) if names_global(name) => Object::Global,
            (Some(name), _) if name == "exports" => Object::Other,
            (Some(name), Some(_)) if name == "__proto__" => Object::FunctionPrototype,
            (Some(name), Some(member)) if name == "prototype" => {
                if of_functions(&member.obj) {
                    Object::FunctionPrototype
                } else {
                    Object::Other
                }
            }
            _ => Object::Unknown,
        }
    }

    fn written(&mut self, object: Object, name: Option<&Atom>, span: Span) {
        self.found.writes.entry((object, name.cloned())).or_insert(span);
    }

    /// `a.name = …`, or any other write or `delete`.
    fn target(&mut self, target: &MemberExpr) {
        let name = member_name(&target.prop);
        let is_on_this = peel(&target.obj).is_this() && self.this.is_some();
        let object =
            if is_on_this && name.is_some() { Object::Global } else { self.object(&target.obj) };
        if name.is_some() || target.prop.as_computed().is_some_and(|key| may_be_name(&key.expr)) {
            self.written(object, name, target.span);
        }
    }

    /// `Object.defineProperty(a, "name", …)`, `Object.assign(a, { name })` and their like.
    fn arguments(&mut self, call: &Invocation) {
        let Some([object, rest @ ..]) = call.args else { return };
        let is_reflection = member(call.callee).is_some_and(|callee| {
            is_name(&callee.obj, "Object") || is_name(&callee.obj, "Reflect")
        });
        let object = match self.object(&object.expr) {
            Object::Unknown if !is_reflection => Object::Hinted,
            object => object,
        };
        if let Some(name) = rest.first().and_then(|arg| string_value(&arg.expr)) {
            self.written(object, Some(name), rest[0].span());
        }
        // What `Object.assign(a, { call })` and `extend(a, { call })` copy.
        let literals = rest.iter().filter_map(|arg| peel(&arg.expr).as_object());
        for property in literals.flat_map(|it| &it.props).filter_map(PropOrSpread::as_prop) {
            if let Some(name) = self.defined_by(property) {
                self.written(object, Some(name), property.span());
            }
        }
        match rest.first().map(|arg| peel(&arg.expr)) {
            Some(Expr::Object(_) | Expr::Lit(_)) | None => {}
            Some(computed) if is_reflection => self.written(object, None, computed.span()),
            Some(_) => {}
        }
    }

    /// `window.f = f` at the top level changes nothing.
    fn exports_itself(&self, name: Option<&Atom>, value: &Expr) -> bool {
        let name = name.filter(|name| *name != "call" && *name != "apply");
        self.depth == 1 && name.is_some_and(|name| is_name(value, name))
    }

    fn defined_by<'p>(&self, property: &'p Prop) -> Option<&'p Atom> {
        match property {
            Prop::Shorthand(name) => {
                Some(&name.sym).filter(|n| !self.exports_itself(Some(n), &name.clone().into()))
            }
            Prop::KeyValue(KeyValueProp { key, value }) => {
                key_name(key).filter(|name| !self.exports_itself(Some(name), value))
            }
            Prop::Method(MethodProp { key, .. }) | Prop::Getter(GetterProp { key, .. }) => {
                key_name(key)
            }
            _ => None,
        }
    }

    fn with_this(&mut self, this: Option<This>, node: &impl VisitWith<Self>) {
        let outer = std::mem::replace(&mut self.this, this);
        node.visit_children_with(self);
        self.this = outer;
    }
}

fn ends_in_eval(sequence: &SeqExpr) -> bool {
    sequence.exprs.last().is_some_and(|last| is_name(last, "eval"))
}

/// `a[0]`, `a[i++]` and `a[i - 1]` write no function.
fn may_be_name(key: &Expr) -> bool {
    !matches!(
        peel(key),
        Expr::Lit(_) | Expr::Update(_) | Expr::Bin(BinExpr { op: op!(bin, "-") | op!("*"), .. })
    )
}

impl Visit for Walk {
    fn visit_expr(&mut self, expr: &Expr) {
        let is_special = |object| matches!(object, Object::Global | Object::FunctionPrototype);
        let object = self.object(expr);
        if is_special(object) && !self.inspected.contains(&peel(expr).span()) {
            self.found.aliased.insert(object);
        }
        for operand in inspected_operands(expr) {
            self.inspected.extend(is_special(self.object(operand)).then(|| operand.span()));
        }
        match expr {
            Expr::Assign(assignment) => {
                let target = assigned_member(assignment);
                let name = target.and_then(|target| member_name(&target.prop));
                if assignment.op == op!("=") && self.exports_itself(name, &assignment.right) {
                    return;
                }
            }
            Expr::Update(UpdateExpr { arg, .. })
            | Expr::Unary(UnaryExpr { op: op!("delete"), arg, .. }) => {
                if let Some(target) = member(peel(arg)) {
                    self.target(target);
                }
            }
            _ if let Some(call) = Invocation::of(expr) => {
                self.arguments(&call);
                if let Expr::Fn(callee) = call.callee {
                    self.called_at_once = callee.function.span;
                }
            }
            _ => {}
        }
        expr.visit_children_with(self);
    }

    fn visit_simple_assign_target(&mut self, target: &SimpleAssignTarget) {
        let wrapped = wrapped_target(target).and_then(|inner| member(peel(inner)));
        if let Some(member) = target.as_member().or(wrapped) {
            self.target(member);
        }
        target.visit_children_with(self);
    }

    /// `[a.name] = …`
    fn visit_pat(&mut self, pattern: &Pat) {
        if let Some(target) = pattern.as_expr().and_then(|target| member(peel(target))) {
            self.target(target);
        }
        pattern.visit_children_with(self);
    }

    fn visit_prop(&mut self, property: &Prop) {
        if let Some(name) = self.defined_by(property) {
            self.written(Object::Hinted, Some(name), property.span());
        }
        property.visit_children_with(self);
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        // `if (…) window.f = f` has no scope of its own.
        let levels = usize::from(!stmt.is_if_stmt());
        self.depth += levels;
        stmt.visit_children_with(self);
        self.depth -= levels;
    }

    fn visit_function(&mut self, function: &Function) {
        let is_called = function.span == self.called_at_once;
        self.depth += 1;
        self.with_this(Some(if is_called { This::Global } else { This::MaybeGlobal }), function);
        self.depth -= 1;
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        self.depth += 1;
        arrow.visit_children_with(self);
        self.depth -= 1;
    }

    /// A class is strict, so its methods never get the global object for `this`.
    fn visit_class_member(&mut self, member: &ClassMember) {
        self.depth += 1;
        match member {
            ClassMember::Method(ClassMethod { function, key, .. }) => {
                key.visit_with(self);
                self.with_this(None, &**function);
            }
            _ => self.with_this(None, member),
        }
        self.depth -= 1;
    }

    fn visit_ts_type(&mut self, _: &TsType) {}
}

/// `var a = require(…)`, `module.exports = …` or `exports.a = …`
fn needs_commonjs(stmt: &Stmt) -> bool {
    let requires =
        |value: &Expr| Invocation::of(value).is_some_and(|c| is_name(c.callee, "require"));
    match stmt {
        Stmt::Decl(Decl::Var(variables)) => {
            variables.decls.iter().any(|variable| variable.init.as_deref().is_some_and(requires))
        }
        Stmt::Expr(ExprStmt { expr, .. }) => expr.as_assign().is_some_and(assigns_export),
        _ => false,
    }
}
