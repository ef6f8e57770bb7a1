//! What the parts of the stacksafe form share while they work on one function.

use rustc_hash::FxHashSet;
use swc_common::{DUMMY_SP, Span, SyntaxContext};
use swc_ecma_ast::*;

use super::helpers::Helpers;
use crate::{
    analysis::{SafeCall, Stacksafe},
    rewrite::{build::*, names::Names, typescript::Types},
    syntax::call::Invocation,
};

pub struct Scope<'s, 'a> {
    pub plan: &'a Stacksafe,
    pub is_arrow: bool,
    pub types: Types<'a>,
    pub helpers: &'s mut Helpers<'a>,
    /// The variables that hold this very closure, and the object that its `super` starts from.
    pub itself: Option<Ident>,
    pub home: Option<Ident>,
    /// The temporaries of the generator that is being made.
    pub temporaries: Vec<Ident>,
    /// The planned calls that have not been met yet.
    pending: FxHashSet<Span>,
    names: &'a Names<'a>,
    context: SyntaxContext,
}

impl<'s, 'a> Scope<'s, 'a> {
    pub fn new(
        plan: &'a Stacksafe,
        is_arrow: bool,
        [itself, home]: [Option<Ident>; 2],
        helpers: &'s mut Helpers<'a>,
        names: &'a Names<'a>,
    ) -> Self {
        let (types, pending) =
            (Types::of_file(plan.is_typed), plan.calls.keys().copied().collect());
        Self {
            plan,
            is_arrow,
            types,
            helpers,
            itself,
            home,
            temporaries: Vec::new(),
            pending,
            names,
            context: fresh_context(),
        }
    }

    pub fn finish(self) {
        assert!(self.pending.is_empty(), "a planned call was not made safe");
    }

    /// What is planned for `expr`, which the caller must then carry out.
    pub fn take_plan(&mut self, expr: &Expr) -> Option<SafeCall> {
        let span = Invocation::of(expr)?.span;
        self.pending.remove(&span);
        self.plan.calls.get(&span).copied()
    }

    pub fn numbered(&self, stem: &'static str, index: usize) -> Ident {
        Ident::new(self.names.nth(stem, index), DUMMY_SP, self.context)
    }

    pub fn name(&self, stem: &'static str) -> Ident {
        self.numbered(stem, 0)
    }

    pub fn temporary(&mut self, stem: &'static str) -> Ident {
        let name = self.name(stem);
        if !self.temporaries.contains(&name) {
            self.temporaries.push(name.clone());
        }
        name
    }

    /// One that no other call in this generator uses.
    pub fn new_temporary(&mut self, stem: &'static str) -> Ident {
        let name = self.numbered(stem, self.temporaries.len());
        self.temporaries.push(name.clone());
        name
    }

    pub fn call_helper(&mut self, stem: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
        call(read(&self.helpers.name(stem)), args.into_iter().map(Into::into))
    }

    /// `_self`
    pub fn read_itself(&self) -> Expr {
        read(self.itself.as_ref().expect("a guarded plan has a capture"))
    }
}
