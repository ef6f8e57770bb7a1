//! Resolves the names in the log, under the sloppy and the strict reading at once,
//! and says of each call by name whether it is sure to reach the function around it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use swc_atoms::Atom;
use swc_common::{BytePos, Span};
use swc_ecma_ast::Ident;

use super::{
    facts::{Callee, Declared, Facts, Kept, Local, ScopeKind, SelfCall},
    log::{Access, Declaration, Event, Log, Scope},
};
use crate::analysis::discover::definition::{Candidate, CaptureSite};

struct Binding {
    local: Local,
    scope: usize,
    /// What the name means outside this scope.
    shadows: Option<usize>,
    /// The function that it holds from the start.
    function: Option<Span>,
    /// The candidates around the current event that it holds, innermost last.
    open: Vec<usize>,
    writes: Vec<Span>,
    /// The end of its declaration or of its last write, in the order of the text.
    set_at: BytePos,
    /// A write can run more than once for one instance of the scope.
    repeats: bool,
    undeclared: bool,
}

impl Binding {
    /// What the name means instead in strict code, where `{ function g() {} }` hides no outer `g`.
    fn if_strict(&self) -> Option<usize> {
        let Declared { hoisted, parameter, var, functions, lexical, constant, .. } =
            self.local.declared;
        let is_declared = parameter || var || functions > 0 || lexical || constant;
        self.shadows.filter(|_| hoisted && !is_declared)
    }
}

impl Log {
    /// Adds the locals, and the calls by name, to the facts of each candidate.
    /// `global_write` finds a write to that property of the global object.
    pub fn resolve(
        &self,
        candidates: &[Candidate],
        global_write: &dyn Fn(&Atom) -> Option<Span>,
        facts: &mut [Facts],
    ) {
        let mut resolver =
            Resolver { scopes: &self.scopes, bindings: Vec::new(), visible: FxHashMap::default() };
        let mut holders = vec![Vec::new(); candidates.len()];
        let mut in_body = vec![false; candidates.len()];
        let mut calls = Vec::new();
        // The functions around the current event, outermost first.
        let mut functions = Vec::new();
        let mut kept = BTreeMap::<_, Vec<Span>>::new();

        for event in &self.events {
            match *event {
                Event::Enter(scope) => {
                    resolver.enter(scope);
                    let Scope { candidate, function_scope, function, depth, .. } =
                        self.scopes[scope];
                    functions.truncate(depth);
                    functions.push(function);
                    if let Some(index) = candidate {
                        in_body[index] = scope != function_scope;
                    }
                }
                Event::Leave(scope) => resolver.leave(scope),
                Event::Open(index) => holders[index] = resolver.open(index, &candidates[index]),
                Event::Close(index) => {
                    for &id in &holders[index] {
                        resolver.bindings[id].open.pop();
                    }
                }
                Event::Use { ref name, span, function_scope, ref access } => {
                    let Some(&id) = resolver.visible.get(name) else {
                        if let Access::Write { .. } = access {
                            let id = resolver.undeclared(name);
                            resolver.bindings[id].writes.push(span);
                        }
                        continue;
                    };
                    if let (Access::Call(call), Some(&index)) =
                        (access, resolver.bindings[id].open.last())
                    {
                        calls.push((index, id, call));
                    }
                    let mut reading = Some(id);
                    while let Some(id) = reading {
                        resolver.note_use(id, span, function_scope, access, &in_body);
                        let binding = &resolver.bindings[id];
                        let Scope { candidate, function_scope: home, depth, .. } =
                            self.scopes[binding.scope];
                        if let Some(index) =
                            self.scopes[home].candidate.filter(|_| function_scope != home)
                            && !binding.local.declared.own_name
                        {
                            kept.entry((index, id, functions[depth + 1])).or_default().push(span);
                        }
                        if let Some(index) = candidate.filter(|_| binding.local.declared.parameter)
                        {
                            facts[index].parameter_reads.push(span.lo);
                        }
                        reading = binding.if_strict();
                    }
                }
            }
        }

        for ((index, id, closure), uses) in kept {
            let binding = &resolver.bindings[id];
            let Local { ident, declared, .. } = &binding.local;
            let is_settled = resolver.is_settled(binding, closure);
            let (variable, declared) = (ident.clone(), *declared);
            facts[index].kept.push(Kept { closure, variable, uses, declared, is_settled });
        }
        for (index, id, call) in calls {
            let callee = resolver.callee(&resolver.bindings[id], &candidates[index], global_write);
            let nested_in = call.nested_in.filter(|&caller| caller != candidates[index].span);
            facts[index].add(SelfCall { callee, nested_in, ..(**call).clone() });
        }
        for binding in resolver.bindings {
            if let Some(index) = self.scopes[binding.scope].candidate {
                facts[index].locals.push(binding.local);
            }
        }
        for facts in facts {
            facts.calls.sort_by_key(|call| call.span.lo);
            facts.parameter_reads.sort_unstable();
        }
    }
}

struct Resolver<'a> {
    scopes: &'a [Scope],
    bindings: Vec<Binding>,
    visible: FxHashMap<Atom, usize>,
}

impl Resolver<'_> {
    fn bind(&mut self, ident: &Ident, scope: usize) -> usize {
        let id = self.bindings.len();
        let shadows = self.visible.insert(ident.sym.clone(), id);
        let redeclares_parameter = shadows.is_some_and(|outer| {
            let Scope { function_scope, scope_kind, .. } = self.scopes[scope];
            scope_kind == ScopeKind::Function && self.bindings[outer].scope == function_scope
        });
        let local = Local {
            ident: ident.clone(),
            declared: Declared::default(),
            redeclares_parameter,
            used: false,
            read: false,
            written: false,
            captured: false,
            captured_in_parameters: false,
        };
        self.bindings.push(Binding {
            local,
            scope,
            shadows,
            function: None,
            open: Vec::new(),
            writes: Vec::new(),
            set_at: BytePos(0),
            repeats: false,
            undeclared: false,
        });
        id
    }

    fn undeclared(&mut self, name: &Atom) -> usize {
        let id = self.bind(&name.clone().into(), 0);
        self.bindings[id].undeclared = true;
        id
    }

    fn enter(&mut self, scope: usize) {
        for (ident, kind) in &self.scopes[scope].declarations {
            let known =
                self.visible.get(&ident.sym).filter(|&&id| self.bindings[id].scope == scope);
            let id = known.copied().unwrap_or_else(|| self.bind(ident, scope));
            let Binding { local: Local { declared, .. }, function, set_at, .. } =
                &mut self.bindings[id];
            if matches!(kind, Declaration::Const | Declaration::Lexical) {
                *set_at = ident.span.hi;
            }
            match *kind {
                Declaration::Parameter => declared.parameter = true,
                Declaration::Var => declared.var = true,
                Declaration::VarInCatch => (declared.var, declared.in_catch) = (true, true),
                Declaration::Hoisted => declared.hoisted = true,
                Declaration::Const => declared.constant = true,
                Declaration::Lexical => declared.lexical = true,
                Declaration::Caught => (declared.lexical, declared.caught) = (true, true),
                Declaration::Property => declared.property = true,
                Declaration::OwnName(span) => (declared.own_name, *function) = (true, Some(span)),
                Declaration::Function(span) => {
                    declared.functions += 1;
                    *function = Some(span);
                }
            }
        }
    }

    fn leave(&mut self, scope: usize) {
        for (ident, _) in &self.scopes[scope].declarations {
            let binding = self.visible.get(&ident.sym).map(|&id| &self.bindings[id]);
            match binding.filter(|binding| binding.scope == scope).map(|binding| binding.shadows) {
                Some(Some(outer)) => _ = self.visible.insert(ident.sym.clone(), outer),
                Some(None) => _ = self.visible.remove(&ident.sym),
                None => {}
            }
        }
    }

    /// Links a candidate to the bindings that hold it, as seen from just outside it.
    fn open(&mut self, index: usize, Candidate { definition, .. }: &Candidate) -> Vec<usize> {
        let names = definition.variables();
        let mut ids: Vec<_> = names
            .map(|name| self.visible.get(name).copied().unwrap_or_else(|| self.undeclared(name)))
            .collect();
        ids.dedup();
        for &id in &ids {
            self.bindings[id].open.push(index);
        }
        ids
    }

    fn note_use(
        &mut self,
        id: usize,
        span: Span,
        function_scope: usize,
        access: &Access,
        in_body: &[bool],
    ) {
        let mut next = Some(id);
        while let Some(id) = next {
            let binding = &mut self.bindings[id];
            let scope = &self.scopes[binding.scope];
            let is_captured = function_scope != scope.function_scope;
            let in_parameters = scope.candidate.is_some_and(|index| !in_body[index]);
            binding.local.used = true;
            binding.local.captured |= is_captured;
            binding.local.captured_in_parameters |= is_captured && in_parameters;
            binding.local.read |= matches!(access, Access::Read);
            if let Access::Write { loops, done_at } = *access {
                binding.set_at = binding.set_at.max(done_at);
                binding.local.written = true;
                binding.writes.push(span);
                binding.repeats |= is_captured || loops != scope.loops;
            }
            // Read as strict, a block's function does not hoist, and the name means the outer one.
            next = binding.shadows.filter(|_| binding.local.declared.hoisted);
        }
    }

    /// Whether the variable has its last value, and is past its dead zone, when `closure` is made.
    fn is_settled(&self, binding: &Binding, closure: Span) -> bool {
        let Binding { local, set_at, repeats, scope, .. } = binding;
        // `case 0: const a = 1; case 1: keep(() => a);`
        let cases = &self.scopes[*scope].cases;
        let next_case = cases.get(cases.partition_point(|&case| case < local.ident.span.lo));
        let may_be_skipped = next_case.is_some_and(|&case| case < closure.lo)
            && (local.declared.constant || local.declared.lexical);
        *set_at <= closure.lo && !repeats && !may_be_skipped && !local.captured_in_parameters
    }

    fn callee(
        &self,
        binding: &Binding,
        candidate: &Candidate,
        global_write: &dyn Fn(&Atom) -> Option<Span>,
    ) -> Callee {
        let Local { declared, redeclares_parameter, ident, .. } = &binding.local;
        let scope = &self.scopes[binding.scope];
        let is_declaration = matches!(candidate.definition.site, CaptureSite::Declaration);
        let is_initial_value = binding.function == Some(candidate.span);
        if declared.own_name {
            return if is_initial_value { Callee::Certain } else { Callee::Reassigned(None) };
        }
        // A write to a constant throws, so the function is its initialiser or is never called.
        if declared.constant {
            return Callee::Certain;
        }
        if let Some(eval) = scope.eval {
            return Callee::Eval(eval);
        }
        let is_global = scope.scope_kind == ScopeKind::Global && !declared.lexical;
        let as_global = is_global.then(|| global_write(&ident.sym)).flatten();
        let is_parameter = declared.parameter || *redeclares_parameter;
        let has_unseen_writes = binding.undeclared
            || declared.hoisted
            || declared.property
            || (is_parameter && self.scopes[scope.function_scope].aliased);
        let is_written_once = match is_declaration {
            true => is_initial_value && binding.writes.is_empty(),
            false => binding.writes.len() == 1 && !binding.repeats,
        };
        if is_written_once && !has_unseen_writes && as_global.is_none() {
            return Callee::Certain;
        }
        Callee::Reassigned(as_global.or(binding.writes.last().copied()))
    }
}
