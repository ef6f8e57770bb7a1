//! Gives a function parameters that only receive values, and keeps its `length` and its types.
//!
//! `(a, { b }, c = g())` becomes `(_x, _x2, _x3 = void 0)`. TypeScript keeps the names, which a
//! type predicate may refer to, and copies them: `var _x = a`.

use swc_common::{DUMMY_SP, Span};
use swc_ecma_ast::*;

use super::{build::*, frame::Frame};
use crate::syntax::{
    is_constant,
    pattern::{annotated_span, annotation_of, bound_names},
};

pub struct Signature {
    /// The parameters that were replaced: their index, and the span of the old one.
    pub replaced: Vec<(usize, Span)>,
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
        let mut signature =
            Signature { replaced: Vec::new(), setup: Vec::new(), patterns: Vec::new() };
        // An unannotated default gives its parameter a type, if the names in it are still there.
        let mut is_intact = !self.plan.receiver_varies && self.plan.new_target_uses.is_empty();
        for (index, (param, slot)) in params.iter_mut().zip(&self.slots).enumerate() {
            let name = target(param).as_ident().filter(|_| self.typed);
            signature.setup.extend(name.map(|name| variable(&slot.carrier, read(name))));
            is_intact &= name.is_some();

            let is_kept = name.is_some() && param.as_assign().is_none_or(|d| is_constant(&d.right));
            if is_kept {
                signature.patterns.push(param.clone());
            } else {
                let receiving = self.receiving(param, name.map_or(&slot.carrier, |n| n), is_intact);
                signature.replaced.push((index, annotated_span(param)));
                signature.patterns.push(std::mem::replace(*param, receiving));
            }
        }
        signature
    }

    /// The type of a parameter in a round. The carrier's type lacks an `undefined` that a default hid.
    pub fn round_type(&self, pattern: &Pat, carrier: &Ident) -> Option<TsType> {
        let declared = annotation_of(pattern).filter(|_| pattern.is_assign());
        self.typed.then(|| declared.cloned().unwrap_or_else(|| type_of(carrier)))
    }

    /// A parameter called `name` that counts for `length` as `param` does, and has no effects.
    fn receiving(&self, param: &Pat, name: &Ident, is_intact: bool) -> Pat {
        let ty = annotation_of(param).filter(|_| self.typed).cloned();
        let Pat::Assign(AssignPat { left, right, .. }) = param else {
            return match param {
                Pat::Rest(_) => rest(binding(name, None), ty),
                _ => binding(name, ty),
            };
        };
        let default = match ty {
            _ if is_constant(right) && left.is_ident() => (**right).clone(),
            None if self.typed && is_intact => {
                conditional(number(0), (**right).clone(), cast(undefined(), never()))
            }
            _ => self.cast(undefined(), any),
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
            names.iter().zip(&self.slots).map(|(name, slot)| variable(&slot.carrier, read(name)));
        Signature {
            replaced: Vec::new(),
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
        Pat::Ident(name) => binding(&name, ty),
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
