//! Which syntax makes a scope, declares a name or writes one.

use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::Recorder;
use crate::{
    analysis::{
        scopes::facts::{ArgumentRead, Role, ScopeKind},
        scopes::log::{Access, Declaration},
        scopes::owners::Owner,
    },
    syntax::{
        call::{Invocation, Via},
        function::Body,
        is_loop, is_name, member_name,
        pattern::{each_element, each_part, each_property},
        peel,
        types::this_type_in,
        wrapped_target,
    },
};

fn kind_of(declaration: &VarDecl) -> Declaration {
    match declaration.kind {
        VarDeclKind::Var => Declaration::Var,
        VarDeclKind::Const => Declaration::Const,
        _ => Declaration::Lexical,
    }
}

impl Recorder<'_> {
    fn loop_over(&mut self, head: &ForHead, items: &Expr, body: &Stmt) {
        let done_at = items.span_hi();
        match head {
            ForHead::VarDecl(variables) => {
                for variable in &variables.decls {
                    self.bind(&variable.name, kind_of(variables), Some(done_at));
                    variable.init.visit_with(self);
                }
            }
            ForHead::Pat(pattern) => each_part(pattern, &mut |part| self.assigned(part, done_at)),
            other => other.visit_children_with(self),
        }
        self.visit_expr(items);
        self.visit_stmt(body);
    }
}

impl Visit for Recorder<'_> {
    fn visit_ts_type(&mut self, ty: &TsType) {
        if let Some(facts) = self.owner() {
            facts.this_type = facts.this_type.or_else(|| this_type_in(ty));
        }
    }

    fn visit_ts_interface_decl(&mut self, _: &TsInterfaceDecl) {}

    /// Any identifier that nothing below claims counts as a read, which errs on the safe side.
    fn visit_ident(&mut self, name: &Ident) {
        self.access(name, Access::Read);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::This(this) => self.implicit(this.span, false, |facts| &mut facts.this),
            Expr::MetaProp(MetaPropExpr { span, kind: MetaPropKind::NewTarget }) => {
                self.implicit(*span, false, |facts| &mut facts.new_target);
            }
            // `delete this` is valid, and `delete _this` is not.
            Expr::Unary(UnaryExpr { op: op!("delete"), arg, span }) => match peel(arg) {
                Expr::This(this) => self.implicit(this.span, true, |facts| &mut facts.this),
                Expr::MetaProp(meta) => {
                    self.implicit(meta.span, true, |facts| &mut facts.new_target)
                }
                _ => self.target(arg, span.hi),
            },
            Expr::Update(UpdateExpr { arg, span, .. }) => self.target(arg, span.hi),
            Expr::New(new) if self.current().in_candidate => {
                self.possible_use(
                    peel(&new.callee),
                    new.span,
                    Role::Constructor,
                    Via::Direct,
                    Default::default,
                );
                new.visit_children_with(self);
            }
            // The `?.` could not stay after a stand-in for `arguments[0]`.
            Expr::OptChain(chain)
                if let Some(link) = chain.base.as_member()
                    && is_name(&link.obj, "arguments") =>
            {
                self.visit_expr(&link.obj);
                link.prop.visit_with(self);
            }
            Expr::Yield(_) | Expr::Await(_) => {
                self.current().suspensions += 1;
                expr.visit_children_with(self);
            }
            _ => match Invocation::of(expr) {
                Some(call) => self.call(expr, call),
                None => expr.visit_children_with(self),
            },
        }
    }

    fn visit_super(&mut self, keyword: &Super) {
        self.implicit(keyword.span, true, |facts| &mut facts.this);
        if let Some(facts) = self.owner() {
            facts.uses_super = Some(keyword.span);
        }
        // The variable for the method's object belongs to the function around the method.
        let is_in_class = self.classes.last() == Some(&self.open.last().map_or(0, |it| it.owner));
        let around_method = self.current().owner.saturating_sub(1);
        let contains = &mut self.open[around_method].contains;
        contains.hidden_variables = true;
        contains.object_with_super |= !is_in_class;
    }

    fn visit_jsx_opening_fragment(&mut self, _: &JSXOpeningFragment) {
        self.current().contains.jsx = true;
    }

    fn visit_jsx_object(&mut self, object: &JSXObject) {
        match object {
            JSXObject::Ident(name) if name.sym == "this" => {
                self.implicit(name.span, true, |facts| &mut facts.this);
            }
            _ => object.visit_children_with(self),
        }
    }

    fn visit_jsx_element_name(&mut self, name: &JSXElementName) {
        self.current().contains.jsx = true;
        match name {
            JSXElementName::Ident(name) => JSXObject::Ident(name.clone()).visit_with(self),
            _ => name.visit_children_with(self),
        }
    }

    fn visit_member_expr(&mut self, member: &MemberExpr) {
        let index = member.prop.as_computed().map(|index| peel(&index.expr));
        match (member_name(&member.prop), index) {
            _ if !is_name(&member.obj, "arguments") => self.visit_expr(&member.obj),
            (Some(name), _) if name != "length" => self.visit_expr(&member.obj),
            (None, Some(index)) if !matches!(index, Expr::Lit(_)) => {
                if let Some(facts) = self.owner() {
                    facts.arguments_indexed = true;
                }
                self.contain(&member.obj);
            }
            (name, index) => {
                let picked = match index {
                    _ if name.is_some() => Some(ArgumentRead::Length),
                    Some(Expr::Lit(Lit::Num(at))) if at.value.fract() == 0.0 && at.value < 16.0 => {
                        Some(ArgumentRead::At(at.value as usize))
                    }
                    _ => None,
                };
                if let Some(facts) = self.owner() {
                    facts.picked_arguments.extend(picked.map(|read| (member.span, read)));
                }
                self.contain(&member.obj);
            }
        }
        member.prop.visit_with(self);
    }

    fn visit_expr_or_spread(&mut self, element: &ExprOrSpread) {
        match element.spread {
            Some(_) => self.contain(&element.expr),
            None => self.visit_expr(&element.expr),
        }
    }

    fn visit_assign_expr(&mut self, assignment: &AssignExpr) {
        let done_at = assignment.span.hi;
        let mut part = |part| self.assigned(part, done_at);
        match &assignment.left {
            AssignTarget::Pat(AssignTargetPat::Array(array)) => each_element(array, &mut part),
            AssignTarget::Pat(AssignTargetPat::Object(object)) => each_property(object, &mut part),
            AssignTarget::Simple(SimpleAssignTarget::Ident(name)) => self.write(name, done_at),
            AssignTarget::Simple(target) if let Some(inner) = wrapped_target(target) => {
                self.target(inner, done_at);
            }
            AssignTarget::Simple(SimpleAssignTarget::Member(member)) => self.member_target(member),
            other => other.visit_with(self),
        }
        self.visit_expr(&assignment.right);
    }

    fn visit_object_lit(&mut self, literal: &ObjectLit) {
        let getters = literal.props.iter().filter_map(|property| property.as_prop()?.as_getter());
        self.owners.note_getters(literal.span, Owner::Object, getters.map(|getter| &getter.key));
        self.watching_suspensions(literal.span, Owner::Object, |this| {
            literal.visit_children_with(this)
        });
    }

    fn visit_var_decl(&mut self, declaration: &VarDecl) {
        if !declaration.declare {
            self.declarators(&declaration.decls, kind_of(declaration));
        }
    }

    fn visit_using_decl(&mut self, declaration: &UsingDecl) {
        self.declarators(&declaration.decls, Declaration::Const);
    }

    fn visit_export_decl(&mut self, export: &ExportDecl) {
        match &export.decl {
            Decl::Var(variables) if self.scope != 0 && variables.kind != VarDeclKind::Const => {
                self.declarators(&variables.decls, Declaration::Property);
            }
            other => other.visit_with(self),
        }
    }

    fn visit_for_in_stmt(&mut self, ForInStmt { left, right, body, .. }: &ForInStmt) {
        self.loop_over(left, right, body);
    }

    fn visit_for_of_stmt(&mut self, ForOfStmt { left, right, body, .. }: &ForOfStmt) {
        self.loop_over(left, right, body);
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        if !self.current().in_candidate && !self.targets.lie_in(stmt.span()) {
            return;
        }
        match stmt {
            _ if is_loop(stmt) => self.in_loop(stmt),
            Stmt::If(IfStmt { test, cons, alt, .. }) => {
                self.visit_expr(test);
                for branch in [cons].into_iter().chain(alt) {
                    match **branch {
                        Stmt::Decl(_) => {
                            self.scoped(ScopeKind::Branch, |this| this.visit_stmt(branch))
                        }
                        _ => self.visit_stmt(branch),
                    }
                }
            }
            Stmt::Switch(switch) => {
                self.visit_expr(&switch.discriminant);
                self.scoped(ScopeKind::Branch, |this| {
                    let labels = switch.cases.iter().map(|case| case.span.lo);
                    this.log.scopes[this.scope].cases = labels.collect();
                    switch.cases.visit_with(this);
                });
            }
            Stmt::With(with) => {
                self.visit_expr(&with.obj);
                self.undefined_in_doubt = true;
                let outer = self.current().with.replace(with.span);
                self.visit_stmt(&with.body);
                self.current().with = outer;
            }
            _ => stmt.visit_children_with(self),
        }
    }

    fn visit_block_stmt(&mut self, block: &BlockStmt) {
        self.scoped(ScopeKind::Block, |this| block.visit_children_with(this));
    }

    fn visit_catch_clause(&mut self, clause: &CatchClause) {
        self.scoped(ScopeKind::Block, |this| {
            if let Some(pattern) = &clause.param {
                this.bind(pattern, Declaration::Caught, Some(clause.body.span.lo));
            }
            let outer = this.caught.len();
            this.caught
                .extend(clause.param.iter().filter_map(Pat::as_ident).map(|it| it.sym.clone()));
            clause.body.visit_with(this);
            this.caught.truncate(outer);
        });
    }

    fn visit_fn_decl(&mut self, declaration: &FnDecl) {
        self.declare_function(&declaration.ident, &declaration.function);
    }

    fn visit_class_decl(&mut self, declaration: &ClassDecl) {
        if self.log.scopes[self.scope].scope_kind == ScopeKind::Global {
            self.owners.global.insert(declaration.class.span);
        }
        self.declare(&declaration.ident, Declaration::Lexical);
        declaration.class.visit_with(self);
        // A declaration is captured where it stands.
        self.owners.suspending.remove(&declaration.class.span);
    }

    fn visit_export_default_decl(&mut self, export: &ExportDefaultDecl) {
        match &export.decl {
            DefaultDecl::Fn(FnExpr { ident: Some(name), function }) => {
                self.declare_function(name, function);
            }
            other => other.visit_with(self),
        }
    }

    fn visit_fn_expr(&mut self, FnExpr { ident, function }: &FnExpr) {
        self.with_own_name(ident.as_ref(), Declaration::OwnName(function.span), &**function);
    }

    fn visit_class_expr(&mut self, ClassExpr { ident, class }: &ClassExpr) {
        self.with_own_name(ident.as_ref(), Declaration::OwnName(class.span), &**class);
    }

    fn visit_function(&mut self, function: &Function) {
        function.decorators.visit_with(self);
        for param in &function.params {
            param.decorators.visit_with(self);
        }
        let Some(body) = &function.body else { return };
        self.function(function.span, false, Body::Block(&body.stmts), |this| {
            function.return_type.visit_with(this);
            this.current().is_simple = function.params.iter().all(|param| param.pat.is_ident());
            for param in &function.params {
                this.bind(&param.pat, Declaration::Parameter, None);
            }
        });
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        self.function(arrow.span, true, Body::of_arrow(arrow), |this| {
            for pattern in &arrow.params {
                this.bind(pattern, Declaration::Parameter, None);
            }
        });
    }

    fn visit_constructor(&mut self, constructor: &Constructor) {
        let Some(body) = &constructor.body else { return };
        self.function(constructor.span, false, Body::Block(&body.stmts), |this| {
            constructor.params.visit_with(this);
        });
    }

    fn visit_param(&mut self, param: &Param) {
        param.decorators.visit_with(self);
        self.bind(&param.pat, Declaration::Parameter, None);
    }

    fn visit_ts_param_prop_param(&mut self, param: &TsParamPropParam) {
        if let Some(name) = param.as_ident() {
            self.declare(name, Declaration::Parameter);
        }
        if let Some(default) = param.as_assign() {
            self.bind(&default.left, Declaration::Parameter, None);
            self.visit_expr(&default.right);
        }
    }

    fn visit_class(&mut self, class: &Class) {
        self.current().contains.hidden_variables = true;
        let methods = class.body.iter().filter_map(ClassMember::as_method);
        let getters = methods.filter(|method| method.kind == MethodKind::Getter);
        self.owners.note_getters(class.span, Owner::Class, getters.map(|getter| &getter.key));
        let outer = std::mem::replace(&mut self.current().strict, true);
        self.classes.push(self.open.len());
        self.watching_suspensions(class.span, Owner::Class, |this| class.visit_children_with(this));
        self.classes.pop();
        self.current().strict = outer;
    }

    fn visit_class_prop(&mut self, field: &ClassProp) {
        field.key.visit_with(self);
        self.field(&field.decorators, &field.value);
    }

    fn visit_private_prop(&mut self, field: &PrivateProp) {
        self.field(&field.decorators, &field.value);
    }

    fn visit_auto_accessor(&mut self, field: &AutoAccessor) {
        field.key.visit_with(self);
        self.field(&field.decorators, &field.value);
    }

    fn visit_static_block(&mut self, block: &StaticBlock) {
        self.initialiser(Body::Block(&block.body.stmts));
    }

    fn visit_ts_enum_decl(&mut self, declaration: &TsEnumDecl) {
        self.current().contains.hidden_variables = true;
        self.declare(&declaration.id, Declaration::Lexical);
        declaration.members.visit_with(self);
    }

    fn visit_ts_module_block(&mut self, block: &TsModuleBlock) {
        self.function(Span::default(), false, Body::Block(&[]), |this| block.body.visit_with(this));
    }
}
