//! Wraps the body of a function, whose self calls are jumps by now, in its loop.

use swc_common::{BytePos, Span, Spanned, util::take::Take};
use swc_ecma_ast::*;

use super::{
    edits::{Edit, Edits},
    frame::Frame,
    tail::Exit,
};
use crate::{analysis::Shape, syntax::directive};

impl Frame<'_> {
    pub fn wrap_function(&mut self, function: &mut Function, edits: &mut dyn Edits) {
        let Function { params, body: Some(body), .. } = function else { return };
        let stmts = take_statements(body, edits);
        self.wrap(params.iter_mut().map(|param| &mut param.pat).collect(), body, stmts, edits);
    }

    pub fn wrap_arrow(&mut self, arrow: &mut ArrowExpr, edits: &mut dyn Edits) {
        let (mut body, stmts) = match &mut *arrow.body {
            ArrowFunctionBody::FunctionBody(body) => {
                let stmts = take_statements(body, edits);
                (body.take(), stmts)
            }
            ArrowFunctionBody::Expr(result) => {
                let body = FunctionBody { span: result.span(), stmts: Vec::new() };
                let Some(stmts) = self.split(result, Exit::Returned) else { return };
                (body, stmts)
            }
            #[cfg(swc_ast_unknown)]
            _ => return,
        };
        self.wrap(arrow.params.iter_mut().collect(), &mut body, stmts, edits);
        *arrow.body = ArrowFunctionBody::FunctionBody(body);
    }

    fn wrap(
        &self,
        mut params: Vec<&mut Pat>,
        body: &mut FunctionBody,
        stmts: Vec<Stmt>,
        edits: &mut dyn Edits,
    ) {
        let mut signature = self.signature(&mut params);
        let mut replaced = signature.replaced.take().into_iter().peekable();
        body.stmts.extend(match &self.plan.shape {
            Shape::Inline(inline) => self.inline(inline, signature, stmts),
            Shape::Stepped(stepped) => self.stepped(stepped, signature, stmts),
        });
        let params = params.into_iter().enumerate().filter_map(|(index, param)| {
            replaced.next_if(|&(changed, _)| changed == index).map(|(_, span)| (span, param))
        });
        edits.made(Edit::Function { span: self.plan.function, params: params.collect(), body });
    }
}

/// Takes all but the directives, which must stay first.
fn take_statements(body: &mut FunctionBody, edits: &mut dyn Edits) -> Vec<Stmt> {
    let stmts = body.stmts.split_off(body.stmts.iter().map_while(directive).count());
    let start = body.span.lo + BytePos(1);
    let middle = body.stmts.last().map_or(start, Spanned::span_hi);
    if middle != start {
        body.stmts = edits.moved(body.stmts.take(), Span::new(start, middle));
    }
    edits.moved(stmts, Span::new(middle, BytePos(body.span.hi.0.saturating_sub(1))))
}
