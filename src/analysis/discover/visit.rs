//! Which syntax the first walk tells the finder, the survey and the index about.

use swc_common::{BytePos, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{definition::Definition, finder::Finder, surroundings::assigned};
use crate::syntax::{call::Invocation, function::function_span};

fn is_overload(declaration: Option<&Decl>) -> bool {
    matches!(declaration, Some(Decl::Fn(declaration)) if declaration.function.body.is_none())
}

fn is_ambient(declaration: &Decl) -> bool {
    match declaration {
        Decl::Fn(FnDecl { declare, .. }) | Decl::Class(ClassDecl { declare, .. }) => *declare,
        Decl::Var(variables) => variables.declare,
        Decl::TsModule(namespace) => namespace.declare,
        _ => false,
    }
}

impl Visit for Finder {
    fn visit_expr(&mut self, expr: &Expr) {
        if !self.survey.enter(expr) {
            return;
        }
        self.survey.expr(expr);
        match expr {
            Expr::Fn(FnExpr { ident, function }) => {
                self.expression(function.span, ident.as_ref(), |this| {
                    expr.visit_children_with(this)
                });
            }
            Expr::Arrow(arrow) => self.expression(arrow.span, None, |this| arrow.visit_with(this)),
            Expr::Assign(assignment)
                if assignment.op == op!("=") || assignment.op.may_short_circuit() =>
            {
                let next = self.next.take();
                assignment.left.visit_with(self);
                self.next = next;
                self.held(&assignment.right, assignment.span.lo, || assigned(assignment));
            }
            Expr::Paren(paren) if self.next.is_none() && function_span(&paren.expr).is_some() => {
                self.held(&paren.expr, paren.span.lo, || Definition::naming(None));
            }
            _ => {
                if let Some(call) = Invocation::of(expr) {
                    self.calls.add(&call);
                }
                expr.visit_children_with(self);
            }
        }
        self.survey.leave();
    }

    fn visit_object_lit(&mut self, object: &ObjectLit) {
        let supers = self.survey.supers;
        for property in &object.props {
            match property {
                PropOrSpread::Prop(property) => {
                    self.survey.property(property);
                    self.property(object, property);
                }
                _ => property.visit_with(self),
            }
        }
        self.survey.super_in_object |= self.survey.supers > supers;
    }

    fn visit_super(&mut self, _: &Super) {
        self.survey.supers += 1;
    }

    fn visit_var_decl(&mut self, declaration: &VarDecl) {
        self.survey.es2015 |= declaration.kind != VarDeclKind::Var;
        let gap = self.statement.gap;
        for VarDeclarator { name, init, .. } in &declaration.decls {
            name.visit_with(self);
            match (name, init) {
                (Pat::Ident(name), Some(value)) => self.held(value, gap, || Definition {
                    contextually_typed: name.type_ann.is_some(),
                    is_annotated: name.type_ann.is_some(),
                    ..Definition::variable(&name.sym)
                }),
                _ => init.visit_with(self),
            }
        }
    }

    fn visit_assign_pat(&mut self, AssignPat { left, right, span }: &AssignPat) {
        left.visit_with(self);
        self.held(right, span.lo, || Definition::naming(left.as_ident().map(|name| &name.id)));
    }

    fn visit_assign_pat_prop(&mut self, AssignPatProp { key, value, span }: &AssignPatProp) {
        key.visit_with(self);
        if let Some(value) = value {
            self.held(value, span.lo, || Definition::naming(Some(key)));
        }
    }

    fn visit_fn_decl(&mut self, declaration: &FnDecl) {
        self.declaration(Some(&declaration.ident), &declaration.function);
    }

    fn visit_export_default_decl(&mut self, export: &ExportDefaultDecl) {
        match &export.decl {
            DefaultDecl::Fn(FnExpr { ident, function }) => {
                self.declaration(ident.as_ref(), function)
            }
            other => other.visit_with(self),
        }
    }

    fn visit_export_default_expr(&mut self, export: &ExportDefaultExpr) {
        self.held(&export.expr, self.statement.gap, || Definition::naming(Some(&"default".into())));
    }

    fn visit_class(&mut self, class: &Class) {
        self.survey.es2015 = true;
        let site = self.next.take().map(|(_, definition, _)| definition.site).unwrap_or_default();
        class.decorators.visit_with(self);
        class.super_class.visit_with(self);
        self.statement.open_list(class.span);
        for member in &class.body {
            let is_overload = member.as_method().is_some_and(|m| m.function.body.is_none())
                || member.as_private_method().is_some_and(|m| m.function.body.is_none());
            self.item(member.span(), is_overload, |this| this.member(class, &site, member));
        }
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        self.statement.open_list(body.span);
        body.visit_children_with(self);
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        if self.survey.enter(stmt) {
            self.survey.es2015 |= stmt.is_for_of();
            self.item(stmt.span(), is_overload(stmt.as_decl()), |this| {
                stmt.visit_children_with(this)
            });
            self.survey.leave();
        }
    }

    fn visit_module_decl(&mut self, declaration: &ModuleDecl) {
        let is_overload = match declaration {
            ModuleDecl::ExportDefaultDecl(export) => {
                export.decl.as_fn_expr().is_some_and(|default| default.function.body.is_none())
            }
            _ => is_overload(declaration.as_export_decl().map(|export| &export.decl)),
        };
        self.item(declaration.span(), is_overload, |this| declaration.visit_children_with(this));
    }

    fn visit_decl(&mut self, declaration: &Decl) {
        self.survey.typed |=
            matches!(declaration, Decl::TsInterface(_) | Decl::TsEnum(_) | Decl::TsModule(_));
        // tsc copies a marker to `declare function f(): void`, where it has nothing left to ask.
        if is_ambient(declaration) {
            self.survey.typed = true;
            self.markers.claim(self.statement.gap, declaration.span_hi() - BytePos(1));
        }
        declaration.visit_children_with(self);
    }

    fn visit_ts_type(&mut self, ty: &TsType) {
        self.survey.typed = true;
        if self.survey.enter(ty) {
            ty.visit_children_with(self);
            self.survey.leave();
        }
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        self.survey.es2015 |= !pattern.is_ident() && !pattern.is_expr();
        pattern.visit_children_with(self);
    }

    fn visit_function(&mut self, function: &Function) {
        self.survey.es2015 |= function.is_async;
        self.survey.generators |= function.is_generator;
        function.visit_children_with(self);
    }

    fn visit_expr_or_spread(&mut self, element: &ExprOrSpread) {
        self.survey.es2015 |= element.spread.is_some();
        element.expr.visit_with(self);
    }

    fn visit_ident(&mut self, ident: &Ident) {
        self.survey.name(&ident.sym);
        self.index.add(&ident.sym, ident.span.lo);
    }
}
