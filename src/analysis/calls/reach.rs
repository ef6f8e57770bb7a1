//! Which self calls of a function a `yield` could stand in for, and what else a copy of its body as
//! a generator would have to mind.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_common::{DUMMY_SP, Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::{
    analysis::{
        plan::Unwinding,
        reason::{Reason, Unsafe, Unsupported},
    },
    syntax::{
        Mentions,
        call::Invocation,
        function::{Body, FunctionView},
        peel,
        tail::{Resumed, Tail, tail},
    },
};

#[derive(Default)]
pub struct Reach {
    /// The self calls that are out of reach, and why.
    pub blocked: FxHashMap<Span, Reason>,
    /// The calls such as `kids.map(…)` around the others, each with its callback unless it is nested.
    pub iterations: FxHashMap<Span, Option<Span>>,
    pub unwinding: Unwinding,
    pub has_template: bool,
    pub template_in_parameters: Option<Span>,
    pub uses_super: Option<Span>,
    /// `arguments = …`, `var arguments` or `{ arguments }`.
    pub rebinds_arguments: Option<Span>,
    pub names_yield: Option<Span>,
    /// `{ yield }`
    pub yield_as_key: Option<Span>,
}

impl Reach {
    pub fn of(function: &FunctionView, calls: FxHashSet<Span>) -> Self {
        let is_generator = function.is_generator;
        let mut walk = Walk { calls, is_generator, ..Walk::default() };
        walk.parameters(function.params.iter().copied());
        walk.found.template_in_parameters = walk.template.take();
        walk.body(function.body);
        Self { has_template: walk.template.is_some(), ..walk.found }
    }
}

#[derive(Default)]
struct Walk {
    found: Reach,
    calls: FxHashSet<Span>,
    is_generator: bool,
    /// Why no call here can be reached.
    barrier: Option<Reason>,
    /// The iterations around the current node, each with its callback.
    path: Vec<(Span, Span)>,
    /// The calls whose value goes to a `yield*`.
    delegated: FxHashSet<Span>,
    /// The inner functions around the current node that have a `super` of their own.
    methods: usize,
    /// The keys of the class members among those. `[super.a]() {}` has the `super` from outside.
    keys: Vec<Span>,
    template: Option<Span>,
}

impl Walk {
    fn behind(&mut self, barrier: Reason, visit: impl FnOnce(&mut Self)) {
        let outer = self.barrier.clone();
        self.barrier.get_or_insert(barrier);
        visit(self);
        self.barrier = outer;
    }

    fn unwinds(&mut self, unwinding: Unwinding) {
        self.found.unwinding = self.found.unwinding.max(unwinding);
    }

    fn parameters<'p>(&mut self, params: impl Iterator<Item = &'p Pat>) {
        for param in params {
            self.behind(Reason::Unsafe(Unsafe::InDefault), |this| param.visit_with(this));
        }
    }

    fn body(&mut self, body: Body) {
        match body {
            Body::Block(stmts) => stmts.visit_with(self),
            Body::Concise(result) => result.visit_with(self),
        }
    }

    fn inner_function(&mut self, node: &(impl Spanned + VisitWith<Self>), is_arrow: bool) {
        self.methods += usize::from(!is_arrow);
        self.behind(Reason::Unsafe(Unsafe::InFunction(node.span())), |this| {
            node.visit_children_with(this)
        });
        self.methods -= usize::from(!is_arrow);
    }

    fn self_call(&mut self, span: Span, is_regular: bool) {
        let is_undelegated = self.is_generator && !self.delegated.contains(&span);
        let reason = (self.barrier.clone())
            .or(is_undelegated.then_some(Reason::Unsafe(Unsafe::NotDelegated)))
            .or((!is_regular).then_some(Reason::Unsupported(Unsupported::CallShape)));
        if let Some(reason) = reason {
            self.found.blocked.insert(span, reason);
            return;
        }
        for (depth, &(call, callback)) in self.path.iter().enumerate() {
            self.found.iterations.insert(call, (depth == 0).then_some(callback));
        }
    }

    /// The callback of `kids.map(…)`, if a generator could do its work.
    fn inline_callback<'e>(&self, call: &Invocation<'e>) -> Option<FunctionView<'e>> {
        let callback =
            call.iterated_callback().filter(|_| !self.is_generator && call.has_regular_chain())?;
        let view = FunctionView::of_expr(callback)?;
        // In `function each(kid) { each(…); }`, the name would mean the generator.
        if let Expr::Fn(FnExpr { ident: Some(name), function }) = callback {
            let mut names = Mentions::default();
            function.visit_with(&mut names);
            if names.0.contains(&name.sym) {
                return None;
            }
        }
        (!view.is_async && !view.is_generator).then_some(view)
    }

    /// Notes the calls that may give `operand` its value: both in `a?.m() ?? b.m()`.
    fn delegate_to(&mut self, operand: &Expr) {
        let parts = match tail(operand) {
            Tail::Wrapped(last) | Tail::Sequence { last, .. } => vec![last],
            Tail::ShortCircuit { op: op!("&&"), right, .. } => vec![right],
            Tail::ShortCircuit { left: first, right: second, .. }
            | Tail::Conditional { then: first, otherwise: second, .. } => vec![first, second],
            Tail::Void(_) => Vec::new(),
            Tail::Leaf { .. } => return self.delegated.extend([operand.span()]),
        };
        for part in parts {
            self.delegate_to(part);
        }
    }

    fn name(&mut self, name: &Ident, is_bound_or_key: bool) {
        match name.sym.as_str() {
            "arguments" if is_bound_or_key => self.found.rebinds_arguments = Some(name.span),
            "yield" => self.found.names_yield = Some(name.span),
            _ => {}
        }
    }

    fn shorthand(&mut self, name: &Ident) {
        self.name(name, true);
        self.found.yield_as_key =
            self.found.yield_as_key.or((name.sym == "yield").then_some(name.span));
    }
}

impl Visit for Walk {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::TaggedTpl(tagged) => self.template = Some(tagged.span),
            Expr::Yield(_)
                if let Tail::Leaf { operand, resumed: Resumed::Delegated } = tail(expr) =>
            {
                self.delegate_to(operand);
            }
            Expr::New(new) if self.calls.contains(&new.span) => {
                self.found.blocked.insert(new.span, Reason::Unsafe(Unsafe::Constructs));
            }
            Expr::Update(update) if let Expr::Ident(name) = peel(&update.arg) => {
                self.name(name, true)
            }
            _ => {}
        }
        let Some(call) = Invocation::of(expr) else { return expr.visit_children_with(self) };
        if self.calls.contains(&call.span) {
            self.self_call(call.span, call.has_regular_chain());
            // A method named `map` may both be a self call and pass a callback.
            return expr.visit_children_with(self);
        }
        let Some(callback) = self.inline_callback(&call) else {
            return expr.visit_children_with(self);
        };
        call.callee.visit_with(self);
        self.path.push((call.span, callback.span));
        self.methods += usize::from(!callback.is_arrow);
        self.parameters(callback.params.iter().copied());
        self.body(callback.body);
        self.methods -= usize::from(!callback.is_arrow);
        self.path.pop();
        for other in call.args.into_iter().flatten().skip(1) {
            other.visit_with(self);
        }
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Try(_) => self.unwinds(Unwinding::Catches),
            Stmt::ForOf(_) => self.unwinds(Unwinding::Closes),
            _ => {}
        }
        match stmt {
            Stmt::With(with) => {
                self.behind(Reason::DynamicScope(with.span), |this| with.visit_children_with(this))
            }
            _ => stmt.visit_children_with(self),
        }
    }

    fn visit_using_decl(&mut self, using: &UsingDecl) {
        self.unwinds(Unwinding::Catches);
        using.visit_children_with(self);
    }

    /// `[a = f()] = iterator` closes the iterator if the call throws.
    fn visit_array_pat(&mut self, pattern: &ArrayPat) {
        self.unwinds(Unwinding::Closes);
        pattern.visit_children_with(self);
    }

    fn visit_function(&mut self, function: &Function) {
        self.inner_function(function, false);
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        self.inner_function(arrow, true);
    }

    /// Even a computed key is refused, as compilers move a class into a function.
    fn visit_class(&mut self, class: &Class) {
        self.behind(Reason::Unsafe(Unsafe::InFunction(class.span)), |this| {
            class.decorators.visit_with(this);
            class.super_class.visit_with(this);
            for member in &class.body {
                this.keys.push(class_key(member).map_or(DUMMY_SP, Spanned::span));
                this.inner_function(member, false);
                this.keys.pop();
            }
        });
    }

    fn visit_super(&mut self, keyword: &Super) {
        let keys = self.keys.iter().filter(|key| key.contains(keyword.span)).count();
        self.found.uses_super =
            self.found.uses_super.or((self.methods == keys).then_some(keyword.span));
    }

    fn visit_ident(&mut self, name: &Ident) {
        self.name(name, false);
    }

    fn visit_binding_ident(&mut self, name: &BindingIdent) {
        self.name(name, true);
    }

    fn visit_fn_decl(&mut self, function: &FnDecl) {
        self.shorthand(&function.ident);
        function.function.visit_with(self);
    }

    fn visit_prop(&mut self, property: &Prop) {
        match property {
            Prop::Shorthand(name) => self.shorthand(name),
            _ => property.visit_children_with(self),
        }
    }

    fn visit_assign_pat_prop(&mut self, property: &AssignPatProp) {
        self.shorthand(&property.key);
        property.value.visit_with(self);
    }

    fn visit_ts_type(&mut self, _: &TsType) {}
}

fn class_key(member: &ClassMember) -> Option<&PropName> {
    match member {
        ClassMember::Method(ClassMethod { key, .. })
        | ClassMember::ClassProp(ClassProp { key, .. })
        | ClassMember::AutoAccessor(AutoAccessor { key: Key::Public(key), .. }) => Some(key),
        _ => None,
    }
}
