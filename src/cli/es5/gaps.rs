//! Finishes what swc's passes leave undone or wrong.

use swc_common::{Mark, SyntaxContext, util::take::Take};
use swc_ecma_ast::{
    CallExpr, Callee, Expr, Ident, KeyValueProp, Lit, MemberExpr, MemberProp, SeqExpr,
};
use swc_ecma_transforms_base::helper;
use swc_ecma_visit::{VisitMut, VisitMutWith};

pub struct Gaps {
    pub unresolved: Mark,
}

impl VisitMut for Gaps {
    fn visit_mut_key_value_prop(&mut self, prop: &mut KeyValueProp) {
        prop.visit_mut_children_with(self);
        let (Some(key), Some(function)) = (prop.key.as_ident(), prop.value.as_mut_fn_expr()) else {
            return;
        };
        if !key.span.is_dummy() {
            // swc names the function in `{ f: function () { f(); } }` after its key, and then has
            // to call it `f1`. Without that name, engines that know names infer `f`.
            function.ident.take_if(|name| name.span == key.span);
        } else if key.sym == "v" && function.ident.is_none() {
            // A loop body returns its result as `{ v: … }`, which must not name it.
            *prop.value =
                SeqExpr { span: key.span, exprs: vec![0.into(), prop.value.take()] }.into();
        }
    }

    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        expr.visit_mut_children_with(self);
        match expr {
            // `1n` becomes `BigInt("1")`, so that the rest of the file still parses.
            Expr::Lit(Lit::BigInt(number)) => {
                let global = SyntaxContext::empty().apply_mark(self.unresolved);
                let callee = Callee::Expr(Ident::new("BigInt".into(), number.span, global).into());
                let args = vec![Expr::from(number.value.to_string()).into()];
                *expr = CallExpr { span: number.span, callee, args, ..Default::default() }.into();
            }
            // A lowered `for…of` asks for `list[Symbol.iterator]()`. The helper does the same, and
            // walks an array or a string where there is no `Symbol`.
            Expr::Call(call) => {
                if let Some(list) = iterated(call) {
                    call.args = vec![list.take().into()];
                    call.callee = helper!(ts, ts_values);
                }
            }
            _ => {}
        }
    }
}

/// The `list` of a `list[Symbol.iterator]()` that the user did not write.
fn iterated(call: &mut CallExpr) -> Option<&mut Box<Expr>> {
    let MemberExpr { obj, prop: MemberProp::Computed(key), .. } =
        call.callee.as_mut_expr()?.as_mut_member()?
    else {
        return None;
    };
    let symbol = key.expr.as_member()?;
    let is_iterator = symbol.obj.is_ident_ref_to("Symbol") && symbol.prop.is_ident_with("iterator");
    (is_iterator && key.span.is_dummy() && call.args.is_empty()).then_some(obj)
}
