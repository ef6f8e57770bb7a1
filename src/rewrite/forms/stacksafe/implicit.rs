//! `this`, `arguments`, `new.target` and `super` in code that moves to another function.

use rustc_hash::FxHashSet;
use swc_atoms::Atom;
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitMut, VisitMutWith, VisitWith};

use super::scope::Scope;
use crate::{
    rewrite::build::*,
    syntax::{
        generated::{rename, replace_expr},
        pattern::bound_names,
    },
};

/// Which of them the code uses.
#[derive(Clone, Copy, Default)]
pub struct Implicit {
    pub this: bool,
    pub arguments: bool,
    pub new_target: bool,
    pub uses_super: bool,
}

impl Scope<'_, '_> {
    /// Puts `_arguments` and `_target` in their places, which a callback that becomes a `function*`
    /// can still see.
    pub fn stand_in_for_implicits(&self, code: &mut impl VisitMutWith<StandIns>) -> Implicit {
        let (arguments, target) = (self.name("_arguments"), self.name("_target"));
        let mut stand_ins = StandIns { arguments, target, found: Implicit::default() };
        code.visit_mut_with(&mut stand_ins);
        stand_ins.found
    }

    /// What acts as a generator function with an `arguments` of its own, which tsc's lowering loses:
    /// `function (a) { var _arguments = arguments; return function* () { … }(); }`
    pub fn generator_with_arguments(
        &mut self,
        params: Vec<Pat>,
        mut first: Vec<Stmt>,
        body: Vec<Stmt>,
        implicit: Implicit,
    ) -> Function {
        let own = variable(&self.name("_arguments"), plain("arguments").into());
        first.extend(declare(VarDeclKind::Var, vec![own]));
        // In an inner function, `var a` would hide the parameter.
        if redeclares(&params, &body) {
            return generator(params, [first, body].concat());
        }
        let level = self.with_super(generator(Vec::new(), body), implicit);
        first.push(returns(invoke(level, implicit, Vec::new())));
        function(params, first)
    }

    /// `function`, as a value whose `super` is that of the marked method if it uses that:
    /// `({ __proto__: _prototypeOf(_home), *_() { … } })._`
    pub fn with_super(&mut self, function: Function, implicit: Implicit) -> Expr {
        let Some(home) = self.home.clone().filter(|_| implicit.uses_super) else {
            return function.into();
        };
        let value = self.call_helper("_prototypeOf", [read(&home)]).into();
        let inherits =
            Prop::KeyValue(KeyValueProp { key: IdentName::from("__proto__").into(), value });
        let method = Prop::Method(MethodProp {
            key: IdentName::from("_").into(),
            function: function.into(),
        });
        let owner = ObjectLit { props: vec![inherits.into(), method.into()], ..Default::default() };
        property(paren(owner.into()), "_")
    }
}

/// `callee(…)`, or `callee.call(this, …)`.
pub fn invoke(callee: Expr, implicit: Implicit, values: Vec<Expr>) -> Expr {
    let values = values.into_iter().map(Into::into);
    if implicit.this { call_method(callee, "call", this(), values) } else { call(callee, values) }
}

/// Whether `body` has a `var` or a function with the name of one of `params`.
fn redeclares(params: &[Pat], body: &[Stmt]) -> bool {
    let mut hoisted = Hoisted::default();
    body.visit_with(&mut hoisted);
    params.iter().flat_map(bound_names).any(|name| hoisted.0.contains(&name.sym))
}

#[derive(Default)]
struct Hoisted(FxHashSet<Atom>);

impl Visit for Hoisted {
    fn visit_var_decl(&mut self, variables: &VarDecl) {
        let hoisted = variables.decls.iter().filter(|_| variables.kind == VarDeclKind::Var);
        self.0.extend(hoisted.flat_map(|it| bound_names(&it.name)).map(|name| name.sym.clone()));
    }

    fn visit_fn_decl(&mut self, function: &FnDecl) {
        self.0.insert(function.ident.sym.clone());
    }

    fn visit_expr(&mut self, _: &Expr) {}

    fn visit_class(&mut self, _: &Class) {}
}

pub struct StandIns {
    arguments: Ident,
    target: Ident,
    found: Implicit,
}

impl VisitMut for StandIns {
    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        match expr {
            Expr::This(_) => self.found.this = true,
            Expr::Ident(name) if name.sym == "arguments" => {
                self.found.arguments = true;
                rename(name, &self.arguments);
            }
            Expr::MetaProp(MetaPropExpr { span, kind: MetaPropKind::NewTarget }) => {
                self.found.new_target = true;
                *expr = if span.is_dummy() {
                    read(&self.target)
                } else {
                    replace_expr(*span, read(&self.target))
                };
            }
            _ => expr.visit_mut_children_with(self),
        }
    }

    fn visit_mut_jsx_object(&mut self, object: &mut JSXObject) {
        self.found.this |= object.as_ident().is_some_and(|name| name.sym == "this");
        object.visit_mut_children_with(self);
    }

    fn visit_mut_super(&mut self, _: &mut Super) {
        (self.found.this, self.found.uses_super) = (true, true);
    }

    fn visit_mut_function(&mut self, _: &mut Function) {}

    /// Of a member, only a computed key is outside it.
    fn visit_mut_class_member(&mut self, member: &mut ClassMember) {
        if let ClassMember::Method(ClassMethod { key, .. })
        | ClassMember::ClassProp(ClassProp { key, .. })
        | ClassMember::AutoAccessor(AutoAccessor { key: Key::Public(key), .. }) = member
        {
            key.visit_mut_with(self);
        }
    }
}
