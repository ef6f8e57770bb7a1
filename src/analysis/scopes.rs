//! The second walk. It records scopes, declarations and uses of names, for `bindings` to resolve.
//! Outside the candidates it records only the names that hold one.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{
    bindings::{Access, Event, Kind, Log, Scope},
    candidates::Candidate,
    facts::{Callee, Facts, Implicit, Place, SelfCall},
    holder::Owner,
    methods,
    patches::Patches,
    site::Site,
};
use crate::syntax::{
    call::{Invocation, Via, member},
    directive,
    function::Body,
    is_name, key_name, member_name,
    pattern::{Part, each_element, each_part, each_property},
    peel, spells,
};

/// A function, or anything else with a `var` scope of its own.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// Its outermost scope, which identifies it.
    id: usize,
    span: Span,
    var_scope: usize,
    /// The frame on the stack that binds `this`.
    owner: usize,
    candidate: Option<usize>,
    /// The candidate that `this.m()` may call from here.
    method: Option<usize>,
    in_candidate: bool,
    in_parameters: bool,
    strict: bool,
    asm: Option<Span>,
    with: Option<Span>,
    loops: usize,
    suspensions: usize,
}

pub struct Recorder<'a> {
    candidates: &'a [Candidate],
    by_span: FxHashMap<Span, usize>,
    callable_names: FxHashSet<&'a Atom>,
    frames: Vec<Frame>,
    scope: usize,
    /// An `arguments` whose use does not let `callee` out.
    contained: BytePos,
    pub log: Log,
    pub facts: Vec<Facts>,
    pub patches: Patches,
    /// Classes and object literals that `yield` or `await`, and so cannot move into a function.
    pub suspending: FxHashMap<Span, Owner>,
    /// The getters of each class and object literal. One may have replaced a method of its name.
    pub getters: FxHashMap<(Span, Atom), Owner>,
    /// The classes declared at the top of a script.
    pub global_classes: FxHashSet<Span>,
    /// `undefined` may be something else.
    pub undefined_in_doubt: bool,
}

impl<'a> Recorder<'a> {
    pub fn record(program: &Program, candidates: &'a [Candidate]) -> Self {
        let (is_module, strict) = match program {
            Program::Module(module) => {
                let is_module = module.body.iter().any(is_module_syntax);
                let mut prologue = module.body.iter().map_while(|item| directive(item.as_stmt()?));
                (is_module, is_module || prologue.any(|text| spells(text, "use strict")))
            }
            Program::Script(script) => (false, is_strict(Body::Block(&script.body))),
            #[cfg(swc_ast_unknown)]
            _ => (false, false),
        };
        let place = if is_module { Place::Module } else { Place::Global };
        let mut recorder = Self {
            candidates,
            by_span: candidates.iter().enumerate().map(|(i, found)| (found.span, i)).collect(),
            callable_names: candidates.iter().flat_map(|found| found.holder.variables()).collect(),
            frames: vec![Frame { strict, ..Frame::default() }],
            scope: 0,
            contained: BytePos(0),
            log: Log::default(),
            facts: candidates.iter().map(|_| Facts::default()).collect(),
            patches: Patches::default(),
            suspending: FxHashMap::default(),
            getters: FxHashMap::default(),
            global_classes: FxHashSet::default(),
            undefined_in_doubt: false,
        };
        recorder.scoped(place, |this| program.visit_children_with(this));
        recorder
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the program has a frame")
    }

    fn this_is_global(&mut self) -> bool {
        self.frame().owner == 0
    }

    fn scoped(&mut self, place: Place, visit: impl FnOnce(&mut Self)) {
        let (outer, inner) = (self.scope, self.log.scopes.len());
        let Frame { id: frame, loops, .. } = *self.frame();
        self.log.scopes.push(Scope { frame, loops, place, ..Scope::default() });
        self.log.events.push(Event::Enter(inner));
        self.scope = inner;
        visit(self);
        self.scope = outer;
        let eval = self.log.scopes[inner].eval;
        self.log.scopes[outer].eval = self.log.scopes[outer].eval.or(eval);
        self.log.leave(inner);
    }

    /// Visits the parameters and the body of a function, each in its own scope.
    fn function(
        &mut self,
        span: Span,
        is_arrow: bool,
        body: Body,
        parameters: impl FnOnce(&mut Self),
    ) {
        let outer = *self.frame();
        let candidate = self.by_span.get(&span).copied();
        let is_method = |&index: &usize| !is_arrow || self.candidates[index].holder.key.is_some();
        let id = self.log.scopes.len();
        let frame = Frame {
            id,
            span,
            var_scope: id,
            owner: if is_arrow { outer.owner } else { self.frames.len() },
            candidate,
            method: candidate.filter(is_method).or(outer.method.filter(|_| is_arrow)),
            in_candidate: outer.in_candidate || candidate.is_some(),
            in_parameters: true,
            strict: outer.strict || is_strict(body),
            asm: outer
                .asm
                .or(body.directives().find(|text| spells(text, "use asm")).map(Str::span)),
            with: outer.with,
            loops: 0,
            suspensions: 0,
        };
        self.frames.push(frame);
        self.log.events.extend(candidate.map(Event::Open));
        self.scoped(Place::Function, |this| {
            this.log.scopes[id].candidate = candidate;
            parameters(this);
            this.scoped(Place::Function, |this| {
                this.log.scopes[this.scope].candidate = candidate;
                this.frame().var_scope = this.scope;
                this.frame().in_parameters = false;
                match body {
                    Body::Block(stmts) => stmts.iter().for_each(|stmt| this.visit_stmt(stmt)),
                    Body::Concise(expr) => this.visit_expr(expr),
                }
            });
            this.log.scopes[id].aliased &= !frame.strict;
            if let Some(index) = candidate {
                let facts = &mut this.facts[index];
                facts.dynamic_scope = this.log.scopes[id].eval.or(frame.with);
                (facts.strict, facts.asm) = (frame.strict, frame.asm);
            }
        });
        self.log.events.extend(candidate.map(Event::Close));
        self.frames.pop();
    }

    /// A field's initialiser or a static block: a method without parameters.
    fn initialiser(&mut self, body: Body) {
        self.function(Span::default(), false, body, |_| {});
    }

    fn field(&mut self, decorators: &[Decorator], value: &Option<Box<Expr>>) {
        decorators.iter().for_each(|decorator| decorator.visit_with(self));
        value.iter().for_each(|value| self.initialiser(Body::Concise(value)));
    }

    fn in_loop(&mut self, node: &impl VisitWith<Self>) {
        self.frame().loops += 1;
        self.scoped(Place::Block, |this| node.visit_children_with(this));
        self.frame().loops -= 1;
    }

    fn watching_suspensions(&mut self, span: Span, owner: Owner, visit: impl FnOnce(&mut Self)) {
        let before = self.frame().suspensions;
        visit(self);
        if self.frame().suspensions != before {
            self.suspending.insert(span, owner);
        }
    }

    fn note_getters<'k>(
        &mut self,
        span: Span,
        owner: Owner,
        keys: impl Iterator<Item = &'k PropName>,
    ) {
        self.getters.extend(keys.filter_map(key_name).map(|name| ((span, name.clone()), owner)));
    }

    fn is_tracked(&mut self, name: &Atom) -> bool {
        self.frame().in_candidate || self.callable_names.contains(name)
    }

    fn declare(&mut self, name: &Ident, kind: Kind) {
        self.undefined_in_doubt |= name.sym == "undefined";
        if self.is_tracked(&name.sym) {
            let hoists = matches!(kind, Kind::Var | Kind::Hoisted | Kind::Property);
            let scope = if hoists { self.frame().var_scope } else { self.scope };
            self.log.scopes[scope].declarations.push((name.clone(), kind));
        }
    }

    fn declare_function(&mut self, name: &Ident, function: &Function) {
        if function.body.is_some() {
            self.declare(name, Kind::Function(function.span));
            if self.scope != self.frame().var_scope && !self.frame().strict {
                self.declare(name, Kind::Hoisted);
            }
        }
        if let Some(&index) = self.by_span.get(&function.span) {
            self.facts[index].place = self.log.scopes[self.scope].place;
        }
        function.visit_with(self);
    }

    fn with_own_name(&mut self, name: Option<&Ident>, kind: Kind, node: &impl VisitWith<Self>) {
        let Some(name) = name else { return node.visit_with(self) };
        self.scoped(Place::Block, |this| {
            this.log.scopes[this.scope].declarations.push((name.clone(), kind));
            this.undefined_in_doubt |= name.sym == "undefined";
            node.visit_with(this);
        });
    }

    fn access(&mut self, name: &Ident, access: Access) {
        if name.sym == "arguments" {
            self.arguments(name.span);
        }
        let frame = self.frame();
        let (id, in_candidate) = (frame.id, frame.in_candidate);
        if in_candidate || (matches!(access, Access::Write { .. }) && self.is_tracked(&name.sym)) {
            let (name, span) = (name.sym.clone(), name.span);
            self.log.events.push(Event::Use { name, span, frame: id, access });
        }
    }

    fn write(&mut self, name: &Ident) {
        let loops = self.frame().loops;
        self.access(name, Access::Write { loops });
    }

    fn target(&mut self, target: &Expr) {
        match peel(target) {
            Expr::Ident(name) => self.write(name),
            other => {
                let this_is_global = self.this_is_global();
                member(other).iter().for_each(|member| self.patches.target(member, this_is_global));
                self.visit_expr(other);
            }
        }
    }

    fn part(&mut self, part: Part, kind: Option<Kind>, writes: bool) {
        match part {
            Part::Name(name) => {
                kind.into_iter().for_each(|kind| self.declare(name, kind));
                if writes {
                    self.write(name);
                }
            }
            Part::Target(target) => self.target(target),
            Part::Value(value) => self.visit_expr(value),
        }
    }

    fn bind(&mut self, pattern: &Pat, kind: Kind, writes: bool) {
        each_part(pattern, &mut |part| self.part(part, Some(kind), writes));
    }

    fn declarators(&mut self, declarators: &[VarDeclarator], kind: Kind, in_loop_head: bool) {
        for VarDeclarator { name, init, .. } in declarators {
            self.bind(name, kind, in_loop_head || init.is_some());
            init.visit_with(self);
        }
    }

    /// The facts of the candidate that binds `this` and its like here.
    fn owner(&mut self) -> Option<&mut Facts> {
        let owner = self.frame().owner;
        self.frames[owner].candidate.map(|index| &mut self.facts[index])
    }

    fn implicit(&mut self, span: Span, pinned: bool, select: fn(&mut Facts) -> &mut Implicit) {
        let frame = *self.frame();
        let owner = self.frames[frame.owner];
        let Some(implicit) = self.owner().map(select) else { return };
        implicit.uses.push(span);
        implicit.captured |= frame.id != owner.id;
        implicit.in_parameters |= owner.in_parameters;
        implicit.pinned |= pinned || frame.with.is_some() || span.is_dummy();
    }

    fn arguments(&mut self, span: Span) {
        let owner = self.frame().owner;
        self.log.scopes[self.frames[owner].id].aliased = true;
        let exposed = self.contained != span.lo;
        self.implicit(span, true, |facts| &mut facts.arguments);
        self.owner().into_iter().for_each(|facts| facts.callee_exposed |= exposed);
    }

    fn contain(&mut self, expr: &Expr) {
        self.contained = peel(expr).span().lo;
        self.visit_expr(expr);
    }

    fn call(&mut self, expr: &Expr, call: Invocation) {
        if is_name(call.callee, "eval") {
            self.log.scopes[self.scope].eval = Some(call.span);
        }
        let this_is_global = self.this_is_global();
        self.patches.arguments(call.args.unwrap_or_default(), this_is_global);
        let frame = *self.frame();
        if frame.in_candidate && !call.span.is_dummy() {
            self.possible_self_call(&call, frame);
        }
        if member(call.callee).is_some_and(|callee| is_name(&callee.obj, "arguments")) {
            self.owner().into_iter().for_each(|facts| facts.callee_exposed = true);
        }
        match (call.functions().last(), call.args) {
            (Some((_, Via::Apply)), Some([receiver, list])) => {
                self.visit_expr(call.callee);
                receiver.visit_with(self);
                self.contain(&list.expr);
            }
            _ => expr.visit_children_with(self),
        }
    }

    fn possible_self_call(&mut self, call: &Invocation, frame: Frame) {
        for (function, via) in call.functions() {
            let self_call = |callee, nested_in| SelfCall {
                span: call.span,
                via,
                callee,
                site: Site::of(call, via),
                nested_in,
            };
            if let Expr::Ident(name) = function {
                if self.callable_names.contains(&name.sym) && name.sym != "arguments" {
                    let call = self_call(Callee::Certain, Some(frame.span));
                    self.access(name, Access::Call(Box::new(call)));
                }
            } else if let (Some(index), Some(member)) = (frame.method, member(function))
                && let Some(callee) = methods::callee(&self.candidates[index].holder, member, via)
            {
                let nested_in = (frame.candidate != Some(index)).then_some(frame.span);
                return self.facts[index].calls.push(self_call(callee, nested_in));
            }
        }
    }

    /// `window.f = f` at the top level changes nothing.
    fn exports_itself(&self, assignment: &AssignExpr, target: &MemberExpr) -> bool {
        let name = member_name(&target.prop).filter(|name| *name != "call" && *name != "apply");
        assignment.op == op!("=")
            && self.scope == 0
            && name.is_some_and(|name| is_name(&assignment.right, name))
    }
}

fn is_strict(body: Body) -> bool {
    body.directives().any(|text| spells(text, "use strict"))
}

fn is_module_syntax(item: &ModuleItem) -> bool {
    item.as_module_decl().is_some_and(|declaration| {
        !matches!(declaration, ModuleDecl::TsImportEquals(_) | ModuleDecl::TsExportAssignment(_))
    })
}

fn kind_of(declaration: &VarDecl) -> Kind {
    match declaration.kind {
        VarDeclKind::Var => Kind::Var,
        VarDeclKind::Const => Kind::Const,
        _ => Kind::Lexical,
    }
}

impl Visit for Recorder<'_> {
    fn visit_ts_type(&mut self, _: &TsType) {}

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
            Expr::Update(UpdateExpr { arg, .. })
            | Expr::Unary(UnaryExpr { op: op!("delete"), arg, .. }) => self.target(arg),
            Expr::Yield(_) | Expr::Await(_) => {
                self.frame().suspensions += 1;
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
        self.owner().into_iter().for_each(|facts| facts.uses_super = Some(keyword.span));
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
        match name {
            JSXElementName::Ident(name) => JSXObject::Ident(name.clone()).visit_with(self),
            _ => name.visit_children_with(self),
        }
    }

    fn visit_member_expr(&mut self, member: &MemberExpr) {
        self.patches.read(member);
        let index = member.prop.as_computed().map(|index| peel(&index.expr));
        match (member_name(&member.prop), index) {
            _ if !is_name(&member.obj, "arguments") => self.visit_expr(&member.obj),
            (Some(name), _) if name != "length" => self.visit_expr(&member.obj),
            (None, Some(index)) if !matches!(index, Expr::Lit(_)) => {
                self.owner().into_iter().for_each(|facts| facts.arguments_indexed = true);
                self.contain(&member.obj);
            }
            _ => self.contain(&member.obj),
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
        let mut part = |part| self.part(part, None, true);
        match &assignment.left {
            AssignTarget::Pat(AssignTargetPat::Array(array)) => each_element(array, &mut part),
            AssignTarget::Pat(AssignTargetPat::Object(object)) => each_property(object, &mut part),
            AssignTarget::Simple(SimpleAssignTarget::Ident(name)) => self.write(name),
            AssignTarget::Simple(SimpleAssignTarget::Member(target)) => {
                if !self.exports_itself(assignment, target) {
                    let this_is_global = self.this_is_global();
                    self.patches.target(target, this_is_global);
                }
                target.visit_with(self);
            }
            AssignTarget::Simple(
                SimpleAssignTarget::Paren(ParenExpr { expr, .. })
                | SimpleAssignTarget::TsAs(TsAsExpr { expr, .. })
                | SimpleAssignTarget::TsSatisfies(TsSatisfiesExpr { expr, .. })
                | SimpleAssignTarget::TsNonNull(TsNonNullExpr { expr, .. })
                | SimpleAssignTarget::TsTypeAssertion(TsTypeAssertion { expr, .. })
                | SimpleAssignTarget::TsInstantiation(TsInstantiation { expr, .. }),
            ) => self.target(expr),
            other => other.visit_with(self),
        }
        self.visit_expr(&assignment.right);
    }

    fn visit_object_lit(&mut self, literal: &ObjectLit) {
        self.patches.literal(literal, false);
        let getters = literal.props.iter().filter_map(|property| property.as_prop()?.as_getter());
        self.note_getters(literal.span, Owner::Object, getters.map(|getter| &getter.key));
        self.watching_suspensions(literal.span, Owner::Object, |this| {
            literal.visit_children_with(this)
        });
    }

    fn visit_var_decl(&mut self, declaration: &VarDecl) {
        if !declaration.declare {
            self.declarators(&declaration.decls, kind_of(declaration), false);
        }
    }

    fn visit_using_decl(&mut self, declaration: &UsingDecl) {
        self.declarators(&declaration.decls, Kind::Const, false);
    }

    fn visit_export_decl(&mut self, export: &ExportDecl) {
        match &export.decl {
            Decl::Var(variables) if self.scope != 0 && variables.kind != VarDeclKind::Const => {
                self.declarators(&variables.decls, Kind::Property, false);
            }
            other => other.visit_with(self),
        }
    }

    fn visit_for_head(&mut self, head: &ForHead) {
        match head {
            ForHead::VarDecl(variables) => {
                self.declarators(&variables.decls, kind_of(variables), true)
            }
            ForHead::Pat(pattern) => each_part(pattern, &mut |part| self.part(part, None, true)),
            other => other.visit_children_with(self),
        }
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::For(_) | Stmt::ForIn(_) | Stmt::ForOf(_) | Stmt::While(_) | Stmt::DoWhile(_) => {
                self.in_loop(stmt);
            }
            Stmt::If(IfStmt { test, cons, alt, .. }) => {
                self.visit_expr(test);
                for branch in [cons].into_iter().chain(alt) {
                    match **branch {
                        Stmt::Decl(_) => self.scoped(Place::Branch, |this| this.visit_stmt(branch)),
                        _ => self.visit_stmt(branch),
                    }
                }
            }
            Stmt::Switch(switch) => {
                self.visit_expr(&switch.discriminant);
                self.scoped(Place::Branch, |this| switch.cases.visit_with(this));
            }
            Stmt::With(with) => {
                self.visit_expr(&with.obj);
                self.undefined_in_doubt = true;
                let outer = self.frame().with.replace(with.span);
                self.visit_stmt(&with.body);
                self.frame().with = outer;
            }
            _ => stmt.visit_children_with(self),
        }
    }

    fn visit_block_stmt(&mut self, block: &BlockStmt) {
        self.scoped(Place::Block, |this| block.visit_children_with(this));
    }

    fn visit_catch_clause(&mut self, clause: &CatchClause) {
        self.scoped(Place::Block, |this| {
            clause.param.iter().for_each(|pattern| this.bind(pattern, Kind::Lexical, false));
            clause.body.visit_with(this);
        });
    }

    fn visit_fn_decl(&mut self, declaration: &FnDecl) {
        self.declare_function(&declaration.ident, &declaration.function);
    }

    fn visit_class_decl(&mut self, declaration: &ClassDecl) {
        if self.log.scopes[self.scope].place == Place::Global {
            self.global_classes.insert(declaration.class.span);
        }
        self.declare(&declaration.ident, Kind::Lexical);
        declaration.class.visit_with(self);
        // A declaration is captured where it stands.
        self.suspending.remove(&declaration.class.span);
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
        self.with_own_name(ident.as_ref(), Kind::OwnName(function.span), &**function);
    }

    fn visit_class_expr(&mut self, ClassExpr { ident, class }: &ClassExpr) {
        self.with_own_name(ident.as_ref(), Kind::OwnName(class.span), &**class);
    }

    fn visit_function(&mut self, function: &Function) {
        function.decorators.visit_with(self);
        function.params.iter().for_each(|param| param.decorators.visit_with(self));
        let Some(body) = &function.body else { return };
        self.function(function.span, false, Body::Block(&body.stmts), |this| {
            function.params.iter().for_each(|param| this.bind(&param.pat, Kind::Parameter, false));
        });
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        self.function(arrow.span, true, Body::of_arrow(arrow), |this| {
            arrow.params.iter().for_each(|pattern| this.bind(pattern, Kind::Parameter, false));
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
        self.bind(&param.pat, Kind::Parameter, false);
    }

    fn visit_ts_param_prop_param(&mut self, param: &TsParamPropParam) {
        param.as_ident().iter().for_each(|name| self.declare(name, Kind::Parameter));
        if let Some(default) = param.as_assign() {
            self.bind(&default.left, Kind::Parameter, false);
            self.visit_expr(&default.right);
        }
    }

    fn visit_class(&mut self, class: &Class) {
        let methods = class.body.iter().filter_map(ClassMember::as_method);
        let getters = methods.filter(|method| method.kind == MethodKind::Getter);
        self.note_getters(class.span, Owner::Class, getters.map(|getter| &getter.key));
        let outer = std::mem::replace(&mut self.frame().strict, true);
        self.watching_suspensions(class.span, Owner::Class, |this| class.visit_children_with(this));
        self.frame().strict = outer;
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
        self.declare(&declaration.id, Kind::Lexical);
        declaration.members.visit_with(self);
    }

    fn visit_ts_module_block(&mut self, block: &TsModuleBlock) {
        self.function(Span::default(), false, Body::Block(&[]), |this| block.body.visit_with(this));
    }
}
