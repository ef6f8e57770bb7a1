//! Readers for TypeScript.

use swc_common::Span;
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::pattern::annotation_of;

/// Whether `expr` holds a function whose parameters or `this` have no type of their own.
pub fn takes_types_from_context(expr: &Expr) -> bool {
    let mut search = Search(false);
    expr.visit_with(&mut search);
    search.0
}

struct Search(bool);

impl Visit for Search {
    fn visit_function(&mut self, function: &Function) {
        self.0 |= function.params.iter().any(|param| annotation_of(&param.pat).is_none());
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        self.0 |= arrow.params.iter().any(|param| annotation_of(param).is_none());
        if let Some(result) = arrow.body.as_expr() {
            result.visit_with(self);
        }
    }

    /// A call gives its arguments their types.
    fn visit_call_expr(&mut self, _: &CallExpr) {}
}

/// The first `this` in a type.
pub fn this_type_in(ty: &TsType) -> Option<Span> {
    struct Search(Option<Span>);
    impl Visit for Search {
        fn visit_ts_this_type(&mut self, this: &TsThisType) {
            self.0.get_or_insert(this.span);
        }
    }
    let mut search = Search(None);
    ty.visit_with(&mut search);
    search.0
}
