//! Functions, methods and arrows, read as one thing.

use swc_common::Span;
use swc_ecma_ast::*;

use super::directive;

pub struct FunctionView<'a> {
    pub span: Span,
    pub params: Vec<&'a Pat>,
    pub body: Body<'a>,
    pub is_arrow: bool,
    pub is_async: bool,
    pub is_generator: bool,
    /// `function (this: T)`
    pub declares_this: bool,
    pub type_params: Option<&'a TsTypeParamDecl>,
    pub return_type: Option<&'a TsTypeAnn>,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Block(&'a [Stmt]),
    Concise(&'a Expr),
}

impl<'a> FunctionView<'a> {
    pub fn of_function(function: &'a Function) -> Self {
        Self {
            span: function.span,
            params: function.params.iter().map(|param| &param.pat).collect(),
            body: Body::Block(function.body.as_ref().map_or(&[], |body| &body.stmts)),
            is_arrow: false,
            is_async: function.is_async,
            is_generator: function.is_generator,
            declares_this: function.this_param.is_some(),
            type_params: function.type_params.as_deref(),
            return_type: function.return_type.as_deref(),
        }
    }

    /// An arrow or a function expression.
    pub fn of_expr(expr: &'a Expr) -> Option<Self> {
        match expr {
            Expr::Arrow(arrow) => Some(Self::of_arrow(arrow)),
            Expr::Fn(FnExpr { function, .. }) => Some(Self::of_function(function)),
            _ => None,
        }
    }

    pub fn of_arrow(arrow: &'a ArrowExpr) -> Self {
        Self {
            span: arrow.span,
            params: arrow.params.iter().collect(),
            body: Body::of_arrow(arrow),
            is_arrow: true,
            is_async: arrow.is_async,
            is_generator: false,
            declares_this: false,
            type_params: arrow.type_params.as_deref(),
            return_type: arrow.return_type.as_deref(),
        }
    }
}

impl<'a> Body<'a> {
    pub fn of_arrow(arrow: &'a ArrowExpr) -> Self {
        match &*arrow.body {
            ArrowFunctionBody::FunctionBody(body) => Self::Block(&body.stmts),
            ArrowFunctionBody::Expr(expr) => Self::Concise(expr),
            #[cfg(swc_ast_unknown)]
            _ => Self::Block(&[]),
        }
    }

    pub fn directives(self) -> impl Iterator<Item = &'a Str> + Clone {
        let stmts = if let Self::Block(stmts) = self { stmts } else { &[] };
        stmts.iter().map_while(directive)
    }
}

/// The span of the function that an expression is, if it is one.
pub fn function_span(expr: &Expr) -> Option<Span> {
    match expr {
        Expr::Fn(function) => Some(function.function.span),
        Expr::Arrow(arrow) => Some(arrow.span),
        _ => None,
    }
}
