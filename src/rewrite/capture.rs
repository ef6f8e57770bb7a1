//! Puts a closure in a variable as it is made, for its guard to compare callees with.
//!
//! The variable is as fresh as the closure: one shared by two evaluations of a class would make
//! the first class's method jump where it should call the second's.

use swc_atoms::Atom;
use swc_common::{DUMMY_SP, Span};
use swc_ecma_ast::*;

use super::build::*;
use crate::syntax::generated::replace_expr;

/// A method to capture from its class or object.
pub struct Member {
    pub variable: Ident,
    pub key: Atom,
    pub on_prototype: bool,
}

#[derive(Clone, Copy)]
pub struct Captures {
    pub typed: bool,
    pub es2015: bool,
}

impl Captures {
    pub fn declarator(self, variable: &Ident, value: Option<Expr>) -> VarDeclarator {
        declarator(binding(variable, self.typed.then(any)), value)
    }

    /// `owner.prototype.m`. The cast lets it be private.
    pub fn member_of(self, owner: Expr, member: &Member) -> Expr {
        let owner = if self.typed { paren(cast(owner, any())) } else { owner };
        property(
            if member.on_prototype { property(owner, "prototype") } else { owner },
            &member.key,
        )
    }

    /// `static { _self = this.prototype.m; }`, which runs before other code can call or replace it.
    pub fn static_block(self, members: &[Member]) -> ClassMember {
        let stmts =
            members.iter().map(|member| set(&member.variable, self.member_of(this(), member)));
        let body = BlockStmt { stmts: stmts.collect(), ..Default::default() };
        StaticBlock { span: DUMMY_SP, body }.into()
    }

    /// `((_self) => function (_made) { _self = _made.f; return _made.f; }({ f: value }))()`
    ///
    /// With a `name`, `value` is an object that holds what is made under that name, which gives it
    /// the `name` property that it would have had. `captured` says what to keep of it.
    pub fn wrap(
        self,
        value: Expr,
        span: Span,
        name: Option<&Atom>,
        variables: &[&Ident],
        captured: impl Fn(&dyn Fn() -> Expr) -> Vec<Stmt>,
    ) -> Expr {
        let made = plain("_made");
        let unboxed = || name.map_or_else(|| read(&made), |name| property(read(&made), name));
        let mut stmts = captured(&unboxed);
        stmts.push(returns(unboxed()));
        let keep = match self.typed {
            true => generic(&made, name, stmts),
            false => function(vec![binding(&made, None)], stmts),
        };
        let result = call(keep.into(), [value.into()]);

        let parameter = |variable: &&Ident| {
            let id = Ident { optional: self.typed, ..(*variable).clone() };
            BindingIdent { id, type_ann: self.typed.then(|| annotation(any())) }.into()
        };
        let params = variables.iter().map(parameter).collect();
        let scope = match self.es2015 {
            true => arrow(params, result),
            false => function(params, vec![returns(result)]).into(),
        };
        replace_expr(span, call(paren(scope), []))
    }
}

/// `function <T>(_made: { f: T }): T`, through which a contextual type still reaches the value.
fn generic(made: &Ident, name: Option<&Atom>, stmts: Vec<Stmt>) -> Function {
    let reference = || {
        TsType::from(TsTypeRef { span: DUMMY_SP, type_name: plain("T").into(), type_params: None })
    };
    let boxed = name.map(|name| {
        let member = TsPropertySignature {
            span: DUMMY_SP,
            readonly: false,
            key: Lit::from(name.clone()).into(),
            computed: false,
            optional: false,
            type_ann: Some(annotation(reference())),
        };
        TsTypeLit { span: DUMMY_SP, members: vec![member.into()] }.into()
    });
    let parameter = TsTypeParam {
        span: DUMMY_SP,
        name: plain("T"),
        is_in: false,
        is_out: false,
        is_const: false,
        constraint: None,
        default: None,
    };
    Function {
        type_params: Some(TsTypeParamDecl { span: DUMMY_SP, params: vec![parameter] }.into()),
        return_type: Some(annotation(reference())),
        ..function(vec![binding(made, Some(boxed.unwrap_or_else(reference)))], stmts)
    }
}
