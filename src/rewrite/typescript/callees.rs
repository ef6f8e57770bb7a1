//! Keeps the types of a call whose callee is replaced.

use swc_common::{EqIgnoreSpan, Spanned, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::{build::*, types::Types};
use crate::{
    rewrite::build::*,
    syntax::{
        call::{self, Via, callee_mut, member_mut},
        generated::replace_expr,
        member_name, peel,
    },
};

impl Types<'_> {
    /// Puts `stand_in` in the place of `f` or `a.m`, once `a` is in the variable `object_name`.
    pub fn put_in_place_of(
        &self,
        function: &mut Expr,
        object_name: &Ident,
        via: Via,
        stand_in: Expr,
    ) {
        let span = function.span();
        let value = match member_mut(function) {
            _ if !self.is_checked => stand_in,
            None => with_type_of(call::detached(function).clone(), stand_in),
            Some((MemberExpr { obj, prop, .. }, is_optional)) => {
                // As a method, it gets its `this` checked and its `?.` into the result's type.
                if let (Via::Direct, Some(name)) = (via, member_name(prop)) {
                    **obj = replace_expr(
                        obj.span(),
                        with_type_of(read(object_name), object(name, stand_in)),
                    );
                    return;
                }
                let object =
                    if is_optional { non_null(read(object_name)) } else { read(object_name) };
                with_type_of(member(object, prop.clone()), stand_in)
            }
        };
        *function = replace_expr(span, value);
    }

    /// In `a.b?.m(a.b.c)` the `?.` tells tsc that `a.b` is there. The output tests a variable, so the
    /// argument becomes `a.b!.c`.
    pub fn assert_narrowed(&self, call: &mut Expr) {
        let mut tested = Vec::new();
        let mut link = peel(callee_mut(call).0);
        while let (Expr::OptChain(chain), Some(member)) = (link, call::member(link)) {
            link = peel(&member.obj);
            tested.extend((chain.optional && self.is_checked).then(|| link.clone()));
        }
        if let Some(call) = call.as_mut_opt_chain().and_then(|chain| chain.base.as_mut_call()) {
            call.args.visit_mut_with(&mut Asserter(tested));
        }
    }
}

struct Asserter(Vec<Expr>);

impl VisitMut for Asserter {
    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        let is_tested = self.0.iter().any(|tested| tested.eq_ignore_span(expr));
        if is_tested && !expr.span().is_dummy() {
            *expr = replace_expr(expr.span(), non_null(expr.take()));
        } else {
            expr.visit_mut_children_with(self);
        }
    }
}
