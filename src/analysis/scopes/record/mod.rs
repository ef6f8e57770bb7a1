//! The second walk. It records scopes, declarations and uses of names, for `resolve`.
//! Outside the candidates it records only the names that hold one.

mod names;
mod uses;
mod visit;

use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{
    facts::{Contains, Facts, ScopeKind},
    log::{Event, Log, Scope},
    owners::{Owner, Owners},
};
use crate::{
    analysis::discover::{definition::Candidate, index::Index, survey::Survey},
    syntax::{Targets, directive, function::Body, is_module, spells},
};

/// A function, or anything else with a `var` scope of its own.
#[derive(Clone, Copy, Default)]
struct OpenFunction {
    /// Its outermost scope, which identifies it.
    id: usize,
    span: Span,
    var_scope: usize,
    /// The open function that binds `this`.
    owner: usize,
    candidate: Option<usize>,
    in_candidate: bool,
    in_parameters: bool,
    strict: bool,
    /// Its parameters are plain names, which a sloppy `arguments` stands for.
    is_simple: bool,
    asm: Option<Span>,
    with: Option<Span>,
    loops: usize,
    suspensions: usize,
    contains: Contains,
}

/// The names that matter even in a statement that has nothing else to do with a candidate. The walk
/// skips every other such statement, so it must test for no name but through this type.
#[derive(Clone, Copy)]
enum SpecialName {
    Eval,
    Arguments,
    Undefined,
}

impl SpecialName {
    const ALL: [Self; 3] = [Self::Eval, Self::Arguments, Self::Undefined];

    fn spelling(self) -> &'static str {
        ["eval", "arguments", "undefined"][self as usize]
    }
}

pub struct Recorder<'a> {
    candidates: &'a [Candidate],
    by_span: FxHashMap<Span, usize>,
    callable_names: FxHashSet<&'a Atom>,
    /// Outside the candidates, a statement without one of these has nothing to record.
    targets: Targets,
    open: Vec<OpenFunction>,
    /// By each of their names, the open candidates, as places in `open`.
    open_by_name: FxHashMap<&'a Atom, Vec<usize>>,
    scope: usize,
    /// An `arguments` whose use does not let `callee` out.
    contained: BytePos,
    /// The parameters of the `catch` clauses around the current node.
    caught: Vec<Atom>,
    /// For each class around the current node, the place in `open` that its methods get.
    classes: Vec<usize>,
    pub log: Log,
    pub facts: Vec<Facts>,
    pub owners: Owners,
    /// `undefined` may be something else.
    pub undefined_in_doubt: bool,
}

impl<'a> Recorder<'a> {
    pub fn record(
        program: &Program,
        candidates: &'a [Candidate],
        index: Index,
        survey: &Survey,
    ) -> Self {
        let callable_names: FxHashSet<_> =
            candidates.iter().flat_map(|found| found.definition.variables()).collect();
        let special = SpecialName::ALL.map(|name| name.spelling().into());
        let names = callable_names.iter().copied().cloned().chain(special);
        let places = index.places(names).chain(candidates.iter().map(|found| found.span.lo));
        let targets = Targets::new(places, !survey.oddities.stray_spans);
        let (is_module, strict) = match program {
            Program::Module(module) => {
                let is_module = is_module(program);
                let mut prologue = module.body.iter().map_while(|item| directive(item.as_stmt()?));
                (is_module, is_module || prologue.any(|text| spells(text, "use strict")))
            }
            Program::Script(script) => (false, is_strict(Body::Block(&script.body))),
            #[cfg(swc_ast_unknown)]
            _ => (false, false),
        };
        let scope_kind = if is_module { ScopeKind::Module } else { ScopeKind::Global };
        let mut recorder = Self {
            candidates,
            by_span: candidates.iter().enumerate().map(|(i, found)| (found.span, i)).collect(),
            callable_names,
            targets,
            open: vec![OpenFunction { strict, ..OpenFunction::default() }],
            open_by_name: FxHashMap::default(),
            scope: 0,
            contained: BytePos(0),
            log: Log::default(),
            facts: candidates.iter().map(|_| Facts::default()).collect(),
            owners: Owners::default(),
            undefined_in_doubt: false,
            caught: Vec::new(),
            classes: Vec::new(),
        };
        recorder.scoped(scope_kind, |this| program.visit_children_with(this));
        recorder
    }

    fn current(&mut self) -> &mut OpenFunction {
        self.open.last_mut().expect("the program is always open")
    }

    fn scoped(&mut self, scope_kind: ScopeKind, visit: impl FnOnce(&mut Self)) {
        let (outer, inner) = (self.scope, self.log.scopes.len());
        let OpenFunction { id: function_scope, span: function, loops, .. } = *self.current();
        let depth = self.open.len() - 1;
        self.log.scopes.push(Scope {
            function_scope,
            function,
            depth,
            loops,
            scope_kind,
            ..Scope::default()
        });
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
        let outer = *self.current();
        let candidate = self.by_span.get(&span).copied();
        let id = self.log.scopes.len();
        let current = OpenFunction {
            id,
            span,
            var_scope: id,
            owner: if is_arrow { outer.owner } else { self.open.len() },
            candidate,
            in_candidate: outer.in_candidate || candidate.is_some(),
            in_parameters: true,
            strict: outer.strict || is_strict(body),
            asm: outer
                .asm
                .or(body.directives().find(|text| spells(text, "use asm")).map(Str::span)),
            with: outer.with,
            loops: 0,
            is_simple: true,
            suspensions: 0,
            contains: Contains::default(),
        };
        let candidates = self.candidates;
        let names = || candidate.into_iter().flat_map(|index| candidates[index].definition.names());
        for name in names() {
            self.open_by_name.entry(name).or_default().push(self.open.len());
        }
        self.open.push(current);
        self.log.events.extend(candidate.map(Event::Open));
        self.scoped(ScopeKind::Function, |this| {
            this.log.scopes[id].candidate = candidate;
            parameters(this);
            this.scoped(ScopeKind::Function, |this| {
                this.log.scopes[this.scope].candidate = candidate;
                this.current().var_scope = this.scope;
                this.current().in_parameters = false;
                match body {
                    Body::Block(stmts) => this.visit_stmts(stmts),
                    Body::Concise(expr) => this.visit_expr(expr),
                }
            });
            this.log.scopes[id].aliased &= !current.strict && this.current().is_simple;
            if let Some(index) = candidate {
                let facts = &mut this.facts[index];
                facts.dynamic_scope = this.log.scopes[id].eval.or(current.with);
                (facts.strict, facts.asm) = (current.strict, current.asm);
            }
        });
        self.log.events.extend(candidate.map(Event::Close));
        let contains = self.current().contains;
        self.open.pop();
        for name in names() {
            self.open_by_name.entry(name).or_default().pop();
        }
        self.current().contains.add_closure(contains);
        if let Some(index) = candidate {
            self.facts[index].contains = contains;
        }
    }

    /// A field's initialiser or a static block: a method without parameters.
    fn initialiser(&mut self, body: Body) {
        self.function(Span::default(), false, body, |_| {});
    }

    fn field(&mut self, decorators: &[Decorator], value: &Option<Box<Expr>>) {
        for decorator in decorators {
            decorator.visit_with(self);
        }
        if let Some(value) = value {
            self.initialiser(Body::Concise(value));
        }
    }

    fn in_loop(&mut self, node: &impl VisitWith<Self>) {
        self.current().loops += 1;
        self.scoped(ScopeKind::Block, |this| node.visit_children_with(this));
        self.current().loops -= 1;
    }

    fn watching_suspensions(&mut self, span: Span, owner: Owner, visit: impl FnOnce(&mut Self)) {
        let before = self.current().suspensions;
        visit(self);
        if self.current().suspensions != before {
            self.owners.suspending.insert(span, owner);
        }
    }
}

fn is_strict(body: Body) -> bool {
    body.directives().any(|text| spells(text, "use strict"))
}
