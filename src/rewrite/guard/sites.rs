//! Finds the place where each guarded function is made, and captures it there.

use rustc_hash::FxHashMap;
use swc_atoms::Atom;
use swc_common::{DUMMY_SP, Span, Spanned, util::take::Take};
use swc_ecma_ast::*;

use super::{
    capture::{Captures, Member},
    items::Item,
};
use crate::{
    analysis::{Capture, CaptureSite, ScopeKind, Survey},
    rewrite::{build::*, names::Names, typescript::Types},
    syntax::peel,
};

/// The captures that guards have asked for, by the span of the node that will make them.
pub struct CaptureSites {
    captures: Captures,
    is_typed: bool,
    expressions: FxHashMap<Span, (Ident, Option<Atom>)>,
    declarations: FxHashMap<Span, (Ident, ScopeKind)>,
    owners: FxHashMap<Span, (Vec<Member>, Option<Atom>)>,
}

impl CaptureSites {
    pub fn new(survey: &Survey) -> Self {
        let captures = Captures { types: Types::of_file(survey.typed), es2015: survey.es2015 };
        let (expressions, declarations, owners) = Default::default();
        Self { captures, is_typed: survey.typed, expressions, declarations, owners }
    }

    /// The variable that will hold `function`.
    pub fn request(&mut self, function: Span, capture: &Capture, names: &Names) -> Ident {
        self.request_part(function, capture, true, names)
    }

    /// The variable that will hold the object that the `super` of `method` starts from.
    pub fn request_home(&mut self, method: Span, capture: &Capture, names: &Names) -> Ident {
        self.request_part(method, capture, false, names)
    }

    fn request_part(
        &mut self,
        function: Span,
        capture: &Capture,
        wants_itself: bool,
        names: &Names,
    ) -> Ident {
        let (site, scope_kind) = capture.clone();
        let variable =
            Ident::new(names.capture(scope_kind == ScopeKind::Global), DUMMY_SP, fresh_context());
        match site {
            CaptureSite::Expression { inferred_name } => {
                self.expressions.insert(function, (variable.clone(), inferred_name));
            }
            CaptureSite::Declaration => {
                _ = self.declarations.insert(function, (variable.clone(), scope_kind))
            }
            CaptureSite::Member { owner, owner_name, key, on_prototype } => {
                let (members, _) = self.owners.entry(owner).or_insert((Vec::new(), owner_name));
                members.push(Member {
                    variable: variable.clone(),
                    key: wants_itself.then_some(key),
                    on_prototype,
                });
            }
            CaptureSite::Unreachable => {}
        }
        variable
    }

    pub fn is_empty(&self) -> bool {
        self.expressions.is_empty() && self.declarations.is_empty() && self.owners.is_empty()
    }

    /// `m() {}` becomes `m: capture({ m() {} })`.
    pub fn in_property(&mut self, property: &mut Prop) {
        let Prop::Method(MethodProp { function, .. }) = property else { return };
        let span = function.span;
        let Some((variable, Some(name))) = self.expressions.remove(&span) else { return };
        let method = std::mem::replace(property, variable.clone().into());
        let alone = ObjectLit { span: DUMMY_SP, props: vec![method.into()] }.into();
        let keep = |made: &dyn Fn() -> Expr| vec![set(&variable, made())];
        *property = pair(&name, self.captures.wrap(alone, span, Some(&name), &[&variable], keep));
    }

    pub fn in_expression(&mut self, expr: &mut Expr) {
        let (captures, span) = (&self.captures, expr.span());
        if let Some((variable, name)) = self.expressions.remove(&span) {
            let keep = |made: &dyn Fn() -> Expr| vec![set(&variable, made())];
            *expr = captures.wrap(named(expr, &name), span, name.as_ref(), &[&variable], keep);
        } else if let Some((mut members, name)) = self.owners.remove(&peel(expr).span()) {
            let variables: Vec<_> = members.iter().map(|member| member.variable.clone()).collect();
            if let Expr::Class(ClassExpr { class, .. }) = expr
                && self.inside_class(None, class, &members)
            {
                members.clear();
            }
            let keep = |made: &dyn Fn() -> Expr| {
                members.iter().map(|m| set(&m.variable, captures.member_of(made(), m))).collect()
            };
            *expr = captures.wrap(
                named(expr, &name),
                span,
                name.as_ref(),
                &Vec::from_iter(&variables),
                keep,
            );
        }
    }

    /// Captures within the class, if other code could get at it before a statement does.
    fn inside_class(&self, name: Option<&Ident>, class: &mut Class, members: &[Member]) -> bool {
        let runs_code = class.body.iter().any(runs_code_early);
        if class.decorators.is_empty() {
            if runs_code {
                self.add_static_block(class, members);
            }
            return runs_code;
        }
        class.decorators.push(self.captures.decorator(members));
        if runs_code {
            // In a decorated class, tsc gives static code no `this`.
            class.body.insert(
                0,
                self.captures.static_block_beside_decorator(name.map_or_else(this, read), members),
            );
        }
        true
    }

    fn add_static_block(&self, class: &mut Class, members: &[Member]) {
        class.body.insert(0, self.captures.static_block(members));
    }

    /// `export default class {}` has no name to capture it by, so it becomes an expression. In
    /// TypeScript that would lose its type, and it gets a static block instead.
    pub fn in_default_export(&mut self, declaration: &mut ModuleDecl) {
        if let ModuleDecl::ExportDefaultDecl(ExportDefaultDecl { span, decl }) = declaration
            && let DefaultDecl::Class(class @ ClassExpr { ident: None, .. }) = decl
            && let Some((_, name)) = self.owners.get_mut(&class.class.span)
            && !self.is_typed
            && class.class.decorators.is_empty()
        {
            *name = Some("default".into());
            let mut expr = Expr::from(class.take());
            self.in_expression(&mut expr);
            *declaration = ExportDefaultExpr { span: *span, expr: expr.into() }.into();
        }
    }

    /// Adds the statements that capture what a list declares.
    pub fn in_list<T: Item>(&mut self, items: &mut Vec<T>) {
        if self.declarations.is_empty() && self.owners.is_empty() {
            return;
        }
        let mut functions = self.declared_functions(items);
        for mut item in std::mem::take(items) {
            // Functions exist from the start, so they are captured before the first code that runs.
            items.extend(functions.take_if(|_| item.runs_code()).map(T::from));
            let (before, after) = self.declared_class(&mut item);
            items.extend(before.map(T::from));
            items.push(item);
            items.extend(after.map(T::from));
        }
        items.extend(functions.map(T::from));
    }

    fn declared_functions<T: Item>(&mut self, items: &[T]) -> Option<Stmt> {
        let mut kind = VarDeclKind::Var;
        let mut declarators = Vec::new();
        for (name, function) in items.iter().filter_map(Item::function) {
            let Some((variable, scope_kind)) = self.declarations.remove(&function.span) else {
                continue;
            };
            // A script may be loaded twice, and a module's function called before its first line.
            if self.captures.es2015 && !matches!(scope_kind, ScopeKind::Global | ScopeKind::Module)
            {
                kind = VarDeclKind::Const;
            }
            declarators.push(self.captures.declarator(&variable, Some(read(name))));
        }
        declare(kind, declarators)
    }

    /// The statements to put before and after a class declaration.
    fn declared_class<T: Item>(&mut self, item: &mut T) -> (Option<Stmt>, Option<Stmt>) {
        let Some((name, class)) = item.class() else { return (None, None) };
        let Some((members, _)) = self.owners.remove(&class.span) else { return (None, None) };
        let captures = &self.captures;
        let declarators = |class: Option<&Ident>| {
            let value = |member| class.map(|class| captures.member_of(read(class), member));
            members
                .iter()
                .map(|member| captures.declarator(&member.variable, value(member)))
                .collect()
        };
        match (self.inside_class(name.as_ref(), class, &members), name) {
            (false, Some(name)) => {
                return (None, declare(VarDeclKind::Const, declarators(Some(&name))));
            }
            (false, None) => self.add_static_block(class, &members),
            (true, _) => {}
        }
        (declare(VarDeclKind::Let, declarators(None)), None)
    }
}

/// Whether the member runs code that can see the class while it is being defined.
fn runs_code_early(member: &ClassMember) -> bool {
    let is_decorated = |param: &Param| !param.decorators.is_empty();
    match member {
        ClassMember::StaticBlock(_) => true,
        ClassMember::ClassProp(ClassProp { is_static, decorators, .. })
        | ClassMember::PrivateProp(PrivateProp { is_static, decorators, .. })
        | ClassMember::AutoAccessor(AutoAccessor { is_static, decorators, .. }) => {
            *is_static || !decorators.is_empty()
        }
        ClassMember::Method(ClassMethod { function, .. }) => {
            !function.decorators.is_empty() || function.params.iter().any(is_decorated)
        }
        ClassMember::Constructor(constructor) => constructor.params.iter().any(|param| {
            param.as_param().is_some_and(is_decorated)
                || param.as_ts_param_prop().is_some_and(|it| !it.decorators.is_empty())
        }),
        _ => false,
    }
}

/// `{ name: expr }`, if `expr` has an inferred name.
fn named(expr: &mut Expr, name: &Option<Atom>) -> Expr {
    match name {
        Some(name) => object(name, expr.take()),
        None => expr.take(),
    }
}
