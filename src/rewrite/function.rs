//! Wraps the body of a function, whose self calls are jumps by now, in its loop.

use swc_common::{Spanned, util::take::Take};
use swc_ecma_ast::*;

use super::{frame::Frame, tail::Exit};
use crate::{analysis::Shape, syntax::directive};

impl Frame<'_> {
    pub fn wrap_function(&mut self, function: &mut Function) {
        let Function { params, body: Some(body), .. } = function else { return };
        self.wrap(params.iter_mut().map(|param| &mut param.pat).collect(), body);
    }

    pub fn wrap_arrow(&mut self, arrow: &mut ArrowExpr) {
        let mut body = match &mut *arrow.body {
            ArrowFunctionBody::FunctionBody(body) => body.take(),
            ArrowFunctionBody::Expr(result) => {
                let span = result.span();
                let Some(stmts) = self.split(result, Exit::Returned) else { return };
                FunctionBody { span, stmts }
            }
            #[cfg(swc_ast_unknown)]
            _ => return,
        };
        self.wrap(arrow.params.iter_mut().collect(), &mut body);
        *arrow.body = ArrowFunctionBody::FunctionBody(body);
    }

    fn wrap(&self, mut params: Vec<&mut Pat>, body: &mut FunctionBody) {
        // Directives must stay first.
        let stmts = body.stmts.split_off(body.stmts.iter().map_while(directive).count());
        let signature = self.signature(&mut params);
        body.stmts.extend(match &self.plan.shape {
            Shape::Inline(inline) => self.inline(inline, signature, stmts),
            Shape::Stepped(stepped) => self.stepped(stepped, signature, stmts),
        });
    }
}
