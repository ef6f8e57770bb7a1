//! The parts of a binding or assignment pattern.

use swc_common::{Span, Spanned};
use swc_ecma_ast::*;

use super::is_constant;

pub enum Part<'a> {
    /// A name that is bound or assigned.
    Name(&'a Ident),
    /// Any other target: `a.b` in `[a.b] = …`.
    Target(&'a Expr),
    /// A default or a computed key.
    Value(&'a Expr),
}

pub fn each_part<'a>(pattern: &'a Pat, each: &mut impl FnMut(Part<'a>)) {
    match pattern {
        Pat::Ident(name) => each(Part::Name(name)),
        Pat::Array(array) => each_element(array, each),
        Pat::Object(object) => each_property(object, each),
        Pat::Rest(rest) => each_part(&rest.arg, each),
        Pat::Assign(default) => {
            each_part(&default.left, each);
            each(Part::Value(&default.right));
        }
        Pat::Expr(target) => each(Part::Target(target)),
        Pat::Invalid(_) => {}
        #[cfg(swc_ast_unknown)]
        _ => {}
    }
}

pub fn each_element<'a>(array: &'a ArrayPat, each: &mut impl FnMut(Part<'a>)) {
    for element in array.elems.iter().flatten() {
        each_part(element, each);
    }
}

pub fn each_property<'a>(object: &'a ObjectPat, each: &mut impl FnMut(Part<'a>)) {
    for property in &object.props {
        match property {
            ObjectPatProp::KeyValue(pair) => {
                if let PropName::Computed(key) = &pair.key {
                    each(Part::Value(&key.expr));
                }
                each_part(&pair.value, each);
            }
            ObjectPatProp::Assign(shorthand) => {
                each(Part::Name(&shorthand.key));
                if let Some(value) = &shorthand.value {
                    each(Part::Value(value));
                }
            }
            ObjectPatProp::Rest(rest) => each_part(&rest.arg, each),
            #[cfg(swc_ast_unknown)]
            _ => {}
        }
    }
}

pub fn bound_names(pattern: &Pat) -> Vec<&Ident> {
    let mut names = Vec::new();
    each_part(pattern, &mut |part| {
        if let Part::Name(name) = part {
            names.push(name);
        }
    });
    names
}

pub fn annotation_of(param: &Pat) -> Option<&TsType> {
    let annotation = match param {
        Pat::Ident(BindingIdent { type_ann, .. })
        | Pat::Array(ArrayPat { type_ann, .. })
        | Pat::Object(ObjectPat { type_ann, .. })
        | Pat::Rest(RestPat { type_ann, .. }) => type_ann,
        Pat::Assign(default) => return annotation_of(&default.left),
        _ => &None,
    };
    annotation.as_ref().map(|annotation| &*annotation.type_ann)
}

/// The span of a pattern with its type.
pub fn annotated_span(pattern: &Pat) -> Span {
    let end = annotation_of(pattern).map_or(pattern.span_hi(), Spanned::span_hi);
    // In an arrow, swc starts a rest parameter after its dots.
    let start = pattern.as_rest().map_or(pattern.span_lo(), |rest| rest.dot3_token.lo);
    Span::new(start, end.max(pattern.span_hi()))
}

/// The name in `a` or `a = 1`, parameters whose binding has no effect.
pub fn simple_name(param: &Pat) -> Option<&Ident> {
    let name = match param {
        Pat::Assign(default) if is_constant(&default.right) => &default.left,
        _ => param,
    };
    name.as_ident().map(|name| &name.id)
}

/// The parameter without its default or its dots.
pub fn target(param: &Pat) -> &Pat {
    match param {
        Pat::Assign(default) => &default.left,
        Pat::Rest(rest) => &rest.arg,
        _ => param,
    }
}
