//! Adds to a file those helpers of helpers.ts that its functions use.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::{BytePos, DUMMY_SP, Span, SyntaxContext};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith, VisitWith};

use crate::{
    analysis::Survey,
    parse::{self, limits::StackBudget},
    rewrite::{
        build::{block, fresh_context},
        copies,
        guard::Item,
        names::Names,
    },
    syntax::{Mentions, Text},
};

const SOURCE: &str = include_str!("helpers.ts");

pub struct Helpers<'a> {
    names: &'a Names<'a>,
    /// Other scripts see the names at the top of this one.
    is_script: bool,
    is_typed: bool,
    context: SyntaxContext,
    used: FxHashSet<Atom>,
}

impl<'a> Helpers<'a> {
    pub fn new(names: &'a Names<'a>, is_script: bool, is_typed: bool) -> Self {
        Self { names, is_script, is_typed, context: fresh_context(), used: FxHashSet::default() }
    }

    /// The file's name for the helper that helpers.ts calls `stem`.
    pub fn name(&mut self, stem: &str) -> Ident {
        self.used.insert(stem.into());
        Ident::new(self.names.shared(stem, self.is_script), DUMMY_SP, self.context)
    }

    /// Functions exist from the start and go last. The counter must be set before any code runs.
    pub fn add_to<T: Item>(mut self, items: &mut Vec<T>, survey: &Survey) {
        if self.used.is_empty() {
            return;
        }
        // swc declares its variable for `{ m() { super.a; } }` in the next block, which must be no helper's.
        items.extend(survey.super_in_object.then(|| block::<Stmt>(Vec::new()).into()));
        let all = parse();
        let definitions: FxHashMap<_, _> =
            all.iter().map(|stmt| (declared_name(stmt), stmt)).collect();
        let mut pending: Vec<_> = self.used.iter().cloned().collect();
        while let Some(name) = pending.pop() {
            let mut mentions = Mentions::default();
            definitions[&name].visit_with(&mut mentions);
            let helpers = mentions.0.into_iter().filter(|name| definitions.contains_key(name));
            pending.extend(helpers.filter(|name| self.used.insert(name.clone())));
        }

        let used = self.used.clone();
        for mut helper in all.iter().filter(|stmt| used.contains(&declared_name(stmt))).cloned() {
            let is_counter = declared_name(&helper) == "_depth";
            if let Stmt::Decl(Decl::Fn(declaration)) = &mut helper {
                copies::bind_anew(&mut declaration.function, true);
            }
            helper.visit_mut_with(&mut self);
            let first_code = items.iter().position(|item| is_counter && item.runs_code());
            items.insert(first_code.unwrap_or(items.len()), helper.into());
        }
    }
}

fn parse() -> Vec<Stmt> {
    let text = Text { source: SOURCE, start: BytePos(1) };
    let parsed = parse::parse(text, "helpers.ts", StackBudget::new(1 << 20), None);
    parsed.ok().and_then(Program::script).expect("the helpers are a script").body
}

fn declared_name(helper: &Stmt) -> Atom {
    let name = match helper.as_decl() {
        Some(Decl::Fn(function)) => Some(&function.ident),
        Some(Decl::Var(variables)) => variables.decls[0].name.as_ident().map(|name| &name.id),
        _ => None,
    };
    name.expect("a helper is a function or a variable").sym.clone()
}

/// Makes a helper generated code of this file.
impl VisitMut for Helpers<'_> {
    fn visit_mut_span(&mut self, span: &mut Span) {
        *span = DUMMY_SP;
    }

    fn visit_mut_ident(&mut self, name: &mut Ident) {
        name.span = DUMMY_SP;
        if name.sym.starts_with('_') {
            *name = self.name(&name.sym);
        }
    }

    fn visit_mut_opt_ts_type_ann(&mut self, annotation: &mut Option<Box<TsTypeAnn>>) {
        annotation.take_if(|_| !self.is_typed);
        annotation.visit_mut_children_with(self);
    }

    fn visit_mut_function(&mut self, function: &mut Function) {
        if !self.is_typed {
            (function.type_params, function.this_param) = (None, None);
        }
        function.visit_mut_children_with(self);
    }
}
