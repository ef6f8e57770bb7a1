//! Gives a function parameters that only receive values, and keeps its `length` and its types.
//!
//! `(a, { b }, c = g())` becomes `(_x, _x2, _x3 = void 0)`. TypeScript keeps the names, which a
//! type predicate may refer to, and copies them: `var _x = a`.

use rustc_hash::FxHashSet;
use swc_atoms::Atom;
use swc_common::DUMMY_SP;
use swc_ecma_ast::*;
use swc_ecma_visit::VisitWith;

use super::{build::*, frame::Frame};
use crate::syntax::{
    Mentions,
    generated::replace_param,
    pattern::{annotated_span, annotation_of, bound_names, simple_name},
};

pub struct Signature {
    /// Fills the carriers that are not parameters themselves.
    pub setup: Vec<VarDeclarator>,
    /// For each slot, the pattern that a round binds. A rest parameter is still one.
    pub patterns: Vec<Pat>,
}

impl Frame<'_> {
    pub fn signature(&self, params: &mut [&mut Pat]) -> Signature {
        if self.plan.binds_eagerly {
            return self.eager_signature(params);
        }
        let mut signature = Signature { setup: Vec::new(), patterns: Vec::new() };
        let gone = if self.typed { self.round_names(params) } else { FxHashSet::default() };
        for (param, slot) in params.iter_mut().zip(&self.slots) {
            let name = target(param).as_ident().filter(|_| self.typed);
            let copied = name.filter(|_| !slot.is_shared);
            signature.setup.extend(copied.map(|name| self.copy(&slot.carrier, name)));

            if slot.is_shared
                || (name.is_some() && (param.is_rest() || simple_name(param).is_some()))
            {
                signature.patterns.push(param.clone());
            } else {
                let receiving = self.receiving(param, name.map_or(&slot.carrier, |n| n), &gone);
                let receiving = replace_param(annotated_span(param), receiving);
                signature.patterns.push(std::mem::replace(*param, receiving));
            }
        }
        signature
    }

    /// The names that a round has, and a TypeScript signature no longer does.
    fn round_names(&self, params: &[&mut Pat]) -> FxHashSet<Atom> {
        let patterns = params.iter().filter(|param| !target(param).is_ident());
        let names = patterns.flat_map(|pattern| bound_names(pattern)).map(|name| name.sym.clone());
        names.chain(["_this", "_target"].map(|stem| self.name(stem).sym)).collect()
    }

    /// The type of a parameter in a round. The carrier's type lacks an `undefined` that a default hid.
    pub fn round_type(&self, pattern: &Pat, carrier: &Ident) -> Option<TsType> {
        let declared = annotation_of(pattern).filter(|_| pattern.is_assign());
        self.typed.then(|| declared.cloned().unwrap_or_else(|| type_of(carrier)))
    }

    /// A parameter called `name` that counts for `length` as `param` does, and has no effects.
    fn receiving(&self, param: &Pat, name: &Ident, gone: &FxHashSet<Atom>) -> Pat {
        let ty = annotation_of(param).filter(|_| self.typed).cloned();
        let Pat::Assign(AssignPat { left, right, .. }) = param else {
            return match param {
                Pat::Rest(_) => rest(binding(name, None), ty),
                _ => binding(name, ty),
            };
        };
        let is_intact = || {
            let mut names = Mentions::default();
            right.visit_with(&mut names);
            names.0.is_disjoint(gone)
        };
        // A default that never runs here still gives a type, or the error that a comment expects.
        let is_informative =
            (ty.is_none() && left.is_ident()) || self.plan.expects_errors_in_signature;
        let default = if simple_name(param).is_some() {
            (**right).clone()
        } else if self.typed && is_informative && is_intact() {
            conditional(number(0), (**right).clone(), cast(undefined(), never()))
        } else {
            self.cast(undefined(), any)
        };
        with_default(binding(name, ty), default)
    }

    /// Leaves the parameters as they are. Later rounds are bound by a copy of them:
    /// `var _x = a, _x2 = b, _bind = ({ a }, b = g()) => [a, b];`
    fn eager_signature(&self, params: &[&mut Pat]) -> Signature {
        let names: Vec<_> = params.iter().flat_map(|param| bound_names(param)).collect();
        let copies = params.iter().map(|param| (**param).clone()).collect();
        let bind = arrow(copies, array(names.iter().map(|name| read(name).into())));
        let first =
            names.iter().zip(&self.slots).map(|(name, slot)| self.copy(&slot.carrier, name));
        Signature {
            setup: first
                .chain([variable(&self.name("_bind"), nameless(bind, self.typed))])
                .collect(),
            patterns: names.iter().map(|name| binding(name, None)).collect(),
        }
    }
}

/// The parameter without its default or its dots.
fn target(param: &Pat) -> &Pat {
    match param {
        Pat::Assign(default) => &default.left,
        Pat::Rest(rest) => &rest.arg,
        _ => param,
    }
}

/// `pattern`, ready to be declared, with the type `ty` unless it is a pattern with one of its own.
pub fn typed_as(pattern: Pat, ty: Option<TsType>) -> Pat {
    let annotate = |own: Option<Box<TsTypeAnn>>, ty: Option<TsType>| own.or(ty.map(annotation));
    match pattern {
        Pat::Ident(BindingIdent { id, .. }) => {
            BindingIdent { id: Ident { optional: false, ..id }, type_ann: ty.map(annotation) }
                .into()
        }
        Pat::Array(array) => ArrayPat { type_ann: annotate(array.type_ann, ty), ..array }.into(),
        Pat::Object(object) => {
            ObjectPat { type_ann: annotate(object.type_ann, ty), ..object }.into()
        }
        Pat::Assign(AssignPat { left, right, .. }) => {
            AssignPat { span: DUMMY_SP, left: typed_as(*left, ty).into(), right }.into()
        }
        Pat::Rest(RestPat { arg, .. }) => rest(*arg, ty),
        other => other,
    }
}
