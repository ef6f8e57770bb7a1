//! Properties that the file writes by name: `call`, `apply`, and those of the global object.

use rustc_hash::FxHashMap;
use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;

use crate::syntax::{call::Via, is_name, key_name, member_name, peel, string_value};

/// Any code that matters here mentions one of these, or a function's name.
pub const NAMES: [&str; 6] =
    ["call", "apply", "Function", "constructor", "__proto__", "getPrototypeOf"];

#[derive(Default)]
pub struct Patches {
    call: Option<Span>,
    apply: Option<Span>,
    /// The file has a way to get at `Function.prototype`.
    reaches_prototype: bool,
    /// A script's top-level functions are among these properties.
    pub globals: FxHashMap<Atom, Span>,
}

impl Patches {
    /// A write that may have changed what `f.call` or `f.apply` does.
    pub fn of(&self, via: Via) -> Option<Span> {
        match via {
            Via::Direct => None,
            Via::Call => self.call,
            Via::Apply => self.apply,
        }
    }

    /// A write that may have changed that method for every function, generated ones included.
    pub fn of_builtin(&self, via: Via) -> Option<Span> {
        self.of(via).filter(|_| self.reaches_prototype)
    }

    fn written(&mut self, name: &Atom, span: Span, on_global: bool) {
        match name.as_str() {
            "call" => self.call = self.call.or(Some(span)),
            "apply" => self.apply = self.apply.or(Some(span)),
            _ => {}
        }
        if on_global {
            self.globals.entry(name.clone()).or_insert(span);
        }
    }

    /// `a.name = …`, or any other write or `delete`.
    pub fn target(&mut self, target: &MemberExpr, this_is_global: bool) {
        if let Some(name) = member_name(&target.prop) {
            self.written(name, target.span, is_global(&target.obj, this_is_global));
        }
    }

    /// `Object.defineProperty(a, "name", …)`, `Object.assign(a, { name })` and their like.
    pub fn arguments(&mut self, args: &[ExprOrSpread], this_is_global: bool) {
        let [object, rest @ ..] = args else { return };
        if let Some(name) = rest.first().and_then(|arg| string_value(&arg.expr)) {
            self.written(name, rest[0].span(), is_global(&object.expr, this_is_global));
        }
        if !rest.is_empty() && is_global(&object.expr, this_is_global) {
            let literals = rest.iter().filter_map(|arg| peel(&arg.expr).as_object());
            literals.for_each(|literal| self.literal(literal, true));
        }
    }

    /// `{ name: … }`, which may be copied onto anything.
    pub fn literal(&mut self, literal: &ObjectLit, on_global: bool) {
        for property in literal.props.iter().filter_map(PropOrSpread::as_prop) {
            let name = match &**property {
                Prop::Shorthand(name) => Some(&name.sym),
                Prop::KeyValue(KeyValueProp { key, .. })
                | Prop::Method(MethodProp { key, .. })
                | Prop::Getter(GetterProp { key, .. }) => key_name(key),
                _ => None,
            };
            name.into_iter().for_each(|name| self.written(name, property.span(), on_global));
        }
    }

    pub fn read(&mut self, member: &MemberExpr) {
        self.reaches_prototype |= match member_name(&member.prop).map(Atom::as_str) {
            Some("__proto__" | "getPrototypeOf") => true,
            Some("prototype") => match peel(&member.obj) {
                Expr::Member(inner) => member_name(&inner.prop)
                    .is_some_and(|name| name == "constructor" || name == "Function"),
                object => is_name(object, "Function"),
            },
            _ => false,
        };
    }
}

fn is_global(object: &Expr, this_is_global: bool) -> bool {
    let names_it =
        |name: &Atom| matches!(name.as_str(), "globalThis" | "window" | "self" | "global");
    match peel(object) {
        Expr::This(_) => this_is_global,
        Expr::Ident(name) => names_it(&name.sym),
        Expr::Member(member) => member_name(&member.prop).is_some_and(names_it),
        _ => false,
    }
}
