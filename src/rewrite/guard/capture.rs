//! Puts a closure in a variable as it is made, for its guard to compare callees with.
//!
//! The variable is as fresh as the closure: one shared by two evaluations of a class would make
//! the first class's method jump where it should call the second's.

use swc_atoms::Atom;
use swc_common::{DUMMY_SP, Span};
use swc_ecma_ast::*;

use crate::{
    rewrite::{build::*, typescript::Types},
    syntax::generated::replace_expr,
};

/// A method to capture from its class or object.
pub struct Member {
    pub variable: Ident,
    /// Without one, it is the object that holds the methods.
    pub key: Option<Atom>,
    pub on_prototype: bool,
}

pub struct Captures {
    pub types: Types<'static>,
    pub es2015: bool,
}

impl Captures {
    pub fn declarator(&self, variable: &Ident, value: Option<Expr>) -> VarDeclarator {
        declarator(self.types.any_parameter(variable), value)
    }

    /// `owner.prototype.m`. The cast lets it be private.
    pub fn member_of(&self, owner: Expr, member: &Member) -> Expr {
        let owner = self.types.untyped(owner);
        let home = if member.on_prototype { property(owner, "prototype") } else { owner };
        match &member.key {
            Some(key) => property(home, key),
            None => home,
        }
    }

    /// `static { _self = this.prototype.m; }`, which runs before other code can call or replace it.
    pub fn static_block(&self, members: &[Member]) -> ClassMember {
        let stmts =
            members.iter().map(|member| set(&member.variable, self.member_of(this(), member)));
        StaticBlock { span: DUMMY_SP, body: block(stmts.collect()) }.into()
    }

    /// `@((_made) => { _self = _self || _made.prototype.m; })`. As a class's last decorator it runs
    /// before the others, any of which may wrap the method.
    pub fn decorator(&self, members: &[Member]) -> Decorator {
        let made = plain("_made");
        let capture = arrow_with_body(
            vec![self.types.any_parameter(&made)],
            self.unless_captured(&read(&made), members),
        );
        Decorator { span: DUMMY_SP, expr: paren(capture.into()).into() }
    }

    /// For the same class. TypeScript's own kind of decorator runs after static code and after the
    /// decorators of members, and the standard kind before. Whichever capture is first must stay.
    pub fn static_block_beside_decorator(&self, class: Expr, members: &[Member]) -> ClassMember {
        StaticBlock { span: DUMMY_SP, body: block(self.unless_captured(&class, members)) }.into()
    }

    fn unless_captured(&self, class: &Expr, members: &[Member]) -> Vec<Stmt> {
        let value =
            |it: &Member| binary(read(&it.variable), op!("||"), self.member_of(class.clone(), it));
        members.iter().map(|member| set(&member.variable, value(member))).collect()
    }

    /// `((_self) => function (_made) { _self = _made.f; return _made.f; }({ f: value }))()`
    ///
    /// With a `name`, `value` is an object that holds what is made under that name, which gives it
    /// the `name` property that it would have had. `captured` says what to keep of it.
    pub fn wrap(
        &self,
        value: Expr,
        span: Span,
        name: Option<&Atom>,
        variables: &[&Ident],
        captured: impl Fn(&dyn Fn() -> Expr) -> Vec<Stmt>,
    ) -> Expr {
        let held = value.as_object().and_then(|it| it.props.first()?.as_prop()?.as_key_value());
        let class = held.filter(|_| name.is_some()).map_or(&value, |it| &it.value).as_class();
        let has_private_methods =
            class.is_some_and(|it| it.class.body.iter().any(ClassMember::is_private_method));
        let made = plain("_made");
        let unboxed = || name.map_or_else(|| read(&made), |name| property(read(&made), name));
        let mut stmts = captured(&unboxed);
        stmts.push(returns(unboxed()));
        let result = call(self.types.identity(&made, name, stmts).into(), [value.into()]);
        let params = variables.iter().map(|name| self.types.optional_parameter(name)).collect();
        let scope = match self.es2015 {
            // swc moves a private method to the nearest list of statements, which must see the variables.
            true if has_private_methods => arrow_with_body(params, vec![returns(result)]).into(),
            true => arrow(params, result),
            false => function(params, vec![returns(result)]).into(),
        };
        replace_expr(span, call(paren(scope), []))
    }
}
