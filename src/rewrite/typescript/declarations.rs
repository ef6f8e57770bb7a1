//! The types of generated variables, parameters and functions.

use rustc_hash::FxHashSet;
use swc_atoms::Atom;
use swc_common::DUMMY_SP;
use swc_ecma_ast::*;
use swc_ecma_visit::VisitWith;

use super::{build::*, types::Types};
use crate::{
    analysis::Inline,
    rewrite::build::*,
    syntax::{
        Mentions,
        pattern::{annotation_of, bound_names},
    },
};

impl Types<'_> {
    /// `name: any`
    pub fn any_parameter(&self, name: &Ident) -> Pat {
        annotated(binding(name), self.only(any))
    }

    /// `name?: any`
    pub fn optional_parameter(&self, name: &Ident) -> Pat {
        let id = Ident { optional: self.is_checked, ..name.clone() };
        BindingIdent { id, type_ann: self.only(any).map(annotation) }.into()
    }

    /// Without an annotation, `_object` has the type of what was last put in it.
    pub fn temporary(&self, name: &Ident) -> Pat {
        if name.sym.starts_with("_object") { binding(name) } else { self.any_parameter(name) }
    }

    /// `name = original`. Without an annotation tsc would widen the type, and would not trust a call
    /// through `name` to assert or never to return.
    pub fn copy(&self, name: &Ident, original: &Ident) -> VarDeclarator {
        declarator(annotated(binding(name), self.only(|| type_of(original))), read(original))
    }

    /// `name`, with the type of `param`.
    pub fn parameter(&self, name: &Ident, param: &Pat) -> Pat {
        let is_optional = self.is_checked && param.as_ident().is_some_and(|old| old.optional);
        let id = Ident { optional: is_optional, span: DUMMY_SP, ..name.clone() };
        let ty = annotation_of(param).filter(|_| self.is_checked);
        BindingIdent { id, type_ann: ty.cloned().map(annotation) }.into()
    }

    /// A default for the signature, where it must not run and the names `gone` are missing.
    /// There it may still give the parameter
    /// its type, or the error that a comment expects.
    pub fn idle_default(&self, default: &AssignPat, gone: &FxHashSet<Atom>) -> Expr {
        let Some(typing) = self.typing else { return undefined() };
        let gives_type = annotation_of(&default.left).is_none() && default.left.is_ident();
        let mut names = Mentions::default();
        default.right.visit_with(&mut names);
        match (gives_type || typing.expects_errors_in_signature) && names.0.is_disjoint(gone) {
            true => with_type_of(*default.right.clone(), undefined()),
            false => cast(undefined(), any()),
        }
    }

    /// A parameter as a round binds it. The carrier's type lacks an `undefined` that a default hid.
    pub fn in_round(&self, param: Pat, carrier: &Ident) -> Pat {
        let declared = annotation_of(&param).filter(|_| param.is_assign()).cloned();
        annotated(param, self.only(|| declared.unwrap_or_else(|| type_of(carrier))))
    }

    /// `{ key: name = default }`, whose type the default takes those of its own parameters from.
    pub fn holder_of_default(&self, key: &str, default: AssignPat, carrier: &Ident) -> Pat {
        let AssignPat { left, right, .. } = default;
        let value = with_default(annotated(*left, None), *right).into();
        let props = vec![ObjectPatProp::KeyValue(KeyValuePatProp {
            key: IdentName::from(key).into(),
            value,
        })];
        let type_ann = self.only(|| record(key, or_undefined(type_of(carrier)))).map(annotation);
        ObjectPat { span: DUMMY_SP, props, optional: false, type_ann }.into()
    }

    /// tsc narrows a parameter that is never assigned as it does a constant.
    pub fn declare_round(&self, bindings: Vec<VarDeclarator>, inline: &Inline) -> Vec<Stmt> {
        let unread = self.typing.map_or(&[][..], |typing| &typing.unread_parameters);
        let mut stmts = Vec::new();
        for binding in bindings {
            let names = bound_names(&binding.name);
            let is_written = names.iter().any(|name| inline.written_parameters.contains(&name.sym));
            // An unused parameter is no error where an unused variable is one.
            let unread = names.iter().filter(|name| unread.contains(&name.sym));
            let mentions: Vec<_> =
                unread.map(|name| effect(unary(op!("void"), read(name)))).collect();
            stmts.extend(declare(
                if is_written { VarDeclKind::Let } else { VarDeclKind::Const },
                vec![binding],
            ));
            stmts.extend(mentions);
        }
        stmts.extend(inline.resets.iter().map(|name| set(name, cast(undefined(), any()))));
        stmts
    }

    /// The function's own, or else that of its variable. A type that returns `void` takes any result.
    pub fn return_type(&self) -> Option<Box<TsTypeAnn>> {
        let variable = self.typing.and_then(|typing| typing.variable.as_ref());
        let of_variable = variable.filter(|_| !self.suspends).map(|name| {
            named(&format!(
                "(typeof {name} extends (...all: any) => infer R ? void extends R ? any : R : any)"
            ))
        });
        self.return_type.clone().or(of_variable).map(annotation)
    }

    /// `this: any`
    pub fn any_this(&self) -> Option<Box<TsThisParam>> {
        self.only(any).map(this_parameter)
    }

    /// `this: typeof receiver`
    pub fn this_like(&self, receiver: &Ident) -> Option<Box<TsThisParam>> {
        self.only(|| type_of(receiver)).map(this_parameter)
    }

    /// `void name;`, where nothing else may read a generated variable.
    pub fn mention_variable(&self, name: &Ident) -> Option<Expr> {
        self.is_checked.then(|| unary(op!("void"), read(name)))
    }

    /// `function <T>(made: { key: T }): T`, through which a contextual type still reaches the value.
    pub fn identity(&self, made: &Ident, key: Option<&Atom>, stmts: Vec<Stmt>) -> Function {
        let ty = self.only(|| key.map_or_else(|| named("T"), |key| record(key, named("T"))));
        Function {
            type_params: self.is_checked.then(|| type_parameter("T")),
            return_type: self.only(|| named("T")).map(annotation),
            ..function(vec![annotated(binding(made), ty)], stmts)
        }
    }
}
