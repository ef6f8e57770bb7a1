//! Which syntax declares a name, or puts a value in one.

use swc_common::Spanned;
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{
    value::Value,
    walk::{Name, Walk},
};
use crate::syntax::{
    assigned_member,
    call::property_name,
    key_name,
    pattern::{annotation_of, target},
    peel,
};

impl Visit for Walk {
    fn visit_expr(&mut self, expr: &Expr) {
        self.held(Name::Nothing, expr, expr.span());
    }

    fn visit_var_declarator(&mut self, VarDeclarator { name, init, span, .. }: &VarDeclarator) {
        self.bind(name, init.as_deref().map(Value::of).unwrap_or_default());
        name.visit_with(self);
        if let Some(value) = init {
            self.held(
                name.as_ident().map_or(Name::Nothing, |it| Name::Variable(&it.sym)),
                value,
                *span,
            );
        }
    }

    fn visit_for_head(&mut self, head: &ForHead) {
        for variable in head.as_var_decl().iter().flat_map(|variables| &variables.decls) {
            self.bind(&variable.name, vec![Value::Unknown]);
        }
    }

    fn visit_assign_expr(
        &mut self,
        assignment @ AssignExpr { left, right, span, .. }: &AssignExpr,
    ) {
        left.visit_with(self);
        if let Some(name) = left.as_ident() {
            self.assignments.push((name.sym.clone(), self.place.scope, Value::of(right)));
            return self.held(Name::Variable(&name.sym), right, *span);
        }
        let Some(MemberExpr { obj, prop, .. }) = assigned_member(assignment) else {
            return right.visit_with(self);
        };
        let (owner, key) = (self.owner_of(obj), property_name(prop));
        self.field(owner.clone().filter(|_| peel(obj).is_this()), key, Value::of(right));
        self.held(Name::Property(owner.as_ref(), key), right, *span);
    }

    fn visit_prop(&mut self, property: &Prop) {
        let span = property.span();
        match property {
            Prop::Shorthand(name) => {
                self.property(Some(&name.sym), None, Some(&name.clone().into()), span)
            }
            Prop::KeyValue(KeyValueProp { key, value }) => {
                self.property(key_name(key), None, Some(value), span)
            }
            Prop::Method(MethodProp { key, function }) => {
                self.method(key_name(key), false, span, function)
            }
            Prop::Getter(GetterProp { key, function, .. }) => {
                self.method(key_name(key), true, span, function)
            }
            _ => property.visit_children_with(self),
        }
    }

    fn visit_class_member(&mut self, member: &ClassMember) {
        let span = member.span();
        self.place.is_static = member.as_method().map(|method| method.is_static);
        match member {
            ClassMember::Method(ClassMethod { key, function, kind, .. }) => {
                let key = key_name(key).filter(|_| *kind != MethodKind::Setter);
                self.method(key, *kind == MethodKind::Getter, span, function);
            }
            ClassMember::PrivateMethod(PrivateMethod { key, function, kind, .. }) => {
                let key = Some(&key.name).filter(|_| *kind != MethodKind::Setter);
                self.method(key, *kind == MethodKind::Getter, span, function);
            }
            ClassMember::ClassProp(ClassProp { key, type_ann, value, .. }) => {
                self.property(key_name(key), type_ann.as_deref(), value.as_deref(), span);
            }
            ClassMember::PrivateProp(PrivateProp { key, type_ann, value, .. }) => {
                self.property(Some(&key.name), type_ann.as_deref(), value.as_deref(), span);
            }
            _ => self.within(None, |this| {
                this.open_scope();
                member.visit_children_with(this);
            }),
        }
    }

    /// `constructor(private kids: Map<string, Trie>)`
    fn visit_ts_param_prop_param(&mut self, param: &TsParamPropParam) {
        let pattern: Pat = match (param.as_ident(), param.as_assign()) {
            (Some(name), _) => name.clone().into(),
            (_, Some(default)) => default.clone().into(),
            _ => return,
        };
        let default =
            || pattern.as_assign().map_or(vec![Value::Unknown], |it| Value::of(&it.right));
        let values = annotation_of(&pattern).map_or_else(default, Value::of_type);
        let name = target(&pattern).as_ident().map(|name| &name.sym);
        self.field(self.place.owner.clone(), name, values.clone());
        self.bind(&pattern, values);
    }

    fn visit_ts_property_signature(&mut self, signature: &TsPropertySignature) {
        let values = signature.type_ann.as_ref().map(|ty| Value::of_type(&ty.type_ann));
        let name = signature.key.as_ident().map(|name| &name.sym);
        self.field(Some("interface".into()), name, values.unwrap_or_default());
    }

    fn visit_fn_decl(&mut self, FnDecl { ident, function, .. }: &FnDecl) {
        self.declared_function(&ident.sym, function);
    }

    fn visit_class_decl(&mut self, ClassDecl { ident, class, .. }: &ClassDecl) {
        self.declare(&ident.sym, vec![Value::Class(ident.sym.clone())]);
        self.class(Some(ident.sym.clone()), class);
    }

    fn visit_default_decl(&mut self, declaration: &DefaultDecl) {
        match declaration {
            DefaultDecl::Fn(FnExpr { ident: Some(name), function }) => {
                self.declared_function(&name.sym, function);
            }
            DefaultDecl::Class(ClassExpr { ident, class }) => {
                self.class(ident.as_ref().map(|name| name.sym.clone()), class);
            }
            _ => declaration.visit_children_with(self),
        }
    }

    fn visit_ts_module_decl(&mut self, namespace: &TsModuleDecl) {
        let name = namespace.id.as_ident().map(|name| name.sym.clone());
        self.within(name, |this| {
            this.open_scope();
            namespace.body.visit_with(this);
        });
    }

    fn visit_import_specifier(&mut self, specifier: &ImportSpecifier) {
        self.declare(&specifier.local().sym, vec![Value::Imported]);
    }

    fn visit_function(&mut self, function: &Function) {
        self.within(None, |this| {
            this.open_scope();
            this.place.this = this.place.owner.clone();
            function.visit_children_with(this);
        });
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        self.within(None, |this| {
            this.open_scope();
            for param in &arrow.params {
                this.bind(param, vec![Value::Unknown]);
            }
            arrow.visit_children_with(this);
        });
    }

    fn visit_param(&mut self, param: &Param) {
        self.bind(&param.pat, vec![Value::Unknown]);
        param.visit_children_with(self);
    }
}
