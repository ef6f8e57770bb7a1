//! Carries out plans on the AST. It decides nothing, and panics sooner than leave a plan undone.
//!
//! This file walks the tree, innermost first. `jump` replaces the calls, and `forms` wraps the body
//! in its loop; `rounds` is the state that they share. `guard` serves callees that may be another
//! function, `pin` the closures of a loop, and `typescript` makes every annotation and cast.

mod arguments;
mod build;
mod copies;
mod exit;
mod forms;
mod guard;
mod jump;
mod names;
mod pin;
mod rounds;
mod signature;
mod typescript;

use exit::Exit;
pub use forms::is_looped;
use forms::stacksafe::{self, Helpers, Scope};
use guard::CaptureSites;
use names::Names;
use pin::Pins;
use rounds::Rounds;
use rustc_hash::FxHashMap;
use swc_common::{Span, Spanned, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use crate::{
    analysis::{Analysis, Plan, Settings, Stacksafe},
    syntax::{
        Targets,
        function::FunctionView,
        generated::{replace_expr, replace_stmt},
        is_module, is_name,
    },
};

/// Needs swc's `GLOBALS` to be set.
pub fn rewrite(program: &mut Program, analysis: &Analysis, settings: Settings) {
    let plans = analysis.verdicts.iter().filter_map(|verdict| verdict.plan.as_ref());
    let places = plans.clone().flat_map(Plan::places).map(|span| span.lo);
    let names = Names::new(&analysis.survey.underscored, settings.text.source);
    let mut rewriter = Rewriter {
        targets: Targets::new(places, !analysis.survey.oddities.stray_spans),
        plans: plans.map(|plan| (plan.function(), plan)).collect(),
        names: &names,
        helpers: Helpers::new(&names, !is_module(program), analysis.survey.typed),
        rounds: None,
        stand_ins: FxHashMap::default(),
        argument_reads: FxHashMap::default(),
        pins: Pins::default(),
        captures: CaptureSites::new(&analysis.survey),
    };
    if !rewriter.plans.is_empty() {
        program.visit_mut_with(&mut rewriter);
    }
    assert!(rewriter.is_done(), "a plan was not carried out");
    match program {
        Program::Module(module) => rewriter.helpers.add_to(&mut module.body, &analysis.survey),
        Program::Script(script) => rewriter.helpers.add_to(&mut script.body, &analysis.survey),
        #[cfg(swc_ast_unknown)]
        _ => {}
    }
}

struct Rewriter<'a> {
    targets: Targets,
    names: &'a Names<'a>,
    helpers: Helpers<'a>,
    /// The innermost planned function around the current node.
    rounds: Option<Rounds<'a>>,
    // What is still to do, by the span of the node that it is done to.
    plans: FxHashMap<Span, &'a Plan>,
    /// The variables to put in place of a `this` or a `new.target`. An earlier pass may have made
    /// several with one span.
    stand_ins: FxHashMap<Span, Vec<Expr>>,
    argument_reads: FxHashMap<Span, Vec<Expr>>,
    pins: Pins,
    captures: CaptureSites,
}

impl<'a> Rewriter<'a> {
    fn is_done(&self) -> bool {
        self.plans.is_empty()
            && self.stand_ins.values().chain(self.argument_reads.values()).all(Vec::is_empty)
            && self.pins.is_empty()
            && self.captures.is_empty()
    }

    /// Visits a planned function, and gives `rounds` back once its statements have their jumps.
    fn within(&mut self, mut rounds: Rounds<'a>, node: &mut impl VisitMutWith<Self>) -> Rounds<'a> {
        let plan = rounds.plan;
        let (this, target) = (rounds.name("_this"), rounds.name("_target"));
        for (uses, name) in [(plan.this_uses(), &this), (&plan.carried.new_target_uses, &target)] {
            for &span in uses {
                self.stand_ins.entry(span).or_default().push(build::read(name));
            }
        }
        for &(span, read) in plan.argument_reads() {
            self.argument_reads.entry(span).or_default().push(rounds.stand_in_for(read));
        }
        self.pins.request(plan.pins(), &this, &target);
        rounds.capture =
            plan.capture.as_ref().map(|it| self.captures.request(plan.function, it, self.names));

        let outer = self.rounds.replace(rounds);
        node.visit_mut_children_with(self);
        std::mem::replace(&mut self.rounds, outer).expect("inner functions put it back")
    }

    /// The function's inner ones have been visited, so its twin gets copies of what they have become.
    fn make_stacksafe(
        &mut self,
        plan: &'a Stacksafe,
        is_arrow: bool,
        params: Vec<Pat>,
        body: &mut FunctionBody,
    ) {
        let itself =
            plan.capture.as_ref().map(|it| self.captures.request(plan.function, it, self.names));
        let home = plan.twin.as_ref().and_then(|twin| twin.home.as_ref());
        let home = home.map(|it| self.captures.request_home(plan.function, it, self.names));
        stacksafe::wrap(
            Scope::new(plan, is_arrow, [itself, home], &mut self.helpers, self.names),
            params,
            body,
        );
    }
}

impl VisitMut for Rewriter<'_> {
    fn visit_mut_stmt(&mut self, stmt: &mut Stmt) {
        let span = stmt.span();
        if !self.targets.lie_in(span) {
            return;
        }
        stmt.visit_mut_children_with(self);
        let (expr, exit) = match stmt {
            Stmt::Return(ReturnStmt { arg: Some(expr), .. }) => (expr, Exit::Returned),
            Stmt::Expr(ExprStmt { expr, .. }) => (expr, Exit::Dropped),
            _ => return,
        };
        if let Some(rounds) = &mut self.rounds
            && let Some(stmts) = rounds.split(expr, exit)
        {
            *stmt = replace_stmt(span, stmts, build::fresh_context());
        }
    }

    fn visit_mut_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        stmts.visit_mut_children_with(self);
        self.captures.in_list(stmts);
    }

    fn visit_mut_module_items(&mut self, items: &mut Vec<ModuleItem>) {
        items.visit_mut_children_with(self);
        self.captures.in_list(items);
    }

    fn visit_mut_module_decl(&mut self, declaration: &mut ModuleDecl) {
        declaration.visit_mut_children_with(self);
        self.captures.in_default_export(declaration);
    }

    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        match expr {
            Expr::This(ThisExpr { span }) | Expr::MetaProp(MetaPropExpr { span, .. }) => {
                if let Some(stand_in) = self.stand_ins.get_mut(span).and_then(Vec::pop) {
                    *expr = replace_expr(*span, stand_in);
                }
            }
            _ if is_name(expr.as_member().map_or(expr, |it| &it.obj), "arguments")
                && !expr.is_paren()
                && let Some(stand_in) =
                    self.argument_reads.get_mut(&expr.span()).and_then(Vec::pop) =>
            {
                *expr = replace_expr(expr.span(), stand_in);
            }
            // `as const` works only on the literal itself, so it is captured with it.
            Expr::TsConstAssertion(assertion) if assertion.expr.is_object() => {
                (*assertion.expr).visit_mut_children_with(self);
                self.captures.in_expression(expr);
            }
            Expr::Fn(_) | Expr::Arrow(_) | Expr::Class(_) | Expr::Object(_) => {
                let is_arrow = expr.is_arrow();
                expr.visit_mut_children_with(self);
                self.captures.in_expression(expr);
                self.pins.in_expression(expr, is_arrow);
            }
            _ => expr.visit_mut_children_with(self),
        }
    }

    fn visit_mut_prop(&mut self, property: &mut Prop) {
        property.visit_mut_children_with(self);
        self.captures.in_property(property);
    }

    fn visit_mut_function(&mut self, function: &mut Function) {
        match self.plans.remove(&function.span) {
            None => function.visit_mut_children_with(self),
            Some(Plan::Loop(plan)) => {
                let rounds = Rounds::new(plan, &FunctionView::of_function(function), self.names);
                let rounds = self.within(rounds, function);
                let body = function.body.as_mut().expect("a function without a body makes no call");
                rounds.wrap(function.params.iter_mut().map(|param| &mut param.pat).collect(), body);
            }
            Some(Plan::Stacksafe(plan)) => {
                function.visit_mut_children_with(self);
                let params = function.params.iter().map(|param| param.pat.clone()).collect();
                let body = function.body.as_mut().expect("a function without a body makes no call");
                self.make_stacksafe(plan, false, params, body);
            }
        }
    }

    fn visit_mut_arrow_expr(&mut self, arrow: &mut ArrowExpr) {
        let body = match self.plans.remove(&arrow.span) {
            None => return arrow.visit_mut_children_with(self),
            Some(Plan::Loop(plan)) => {
                let rounds = Rounds::new(plan, &FunctionView::of_arrow(arrow), self.names);
                let mut rounds = self.within(rounds, arrow);
                let mut body = take_body(arrow, |result| {
                    rounds.split(result, Exit::Returned).unwrap_or_default()
                });
                rounds.wrap(arrow.params.iter_mut().collect(), &mut body);
                body
            }
            Some(Plan::Stacksafe(plan)) => {
                arrow.visit_mut_children_with(self);
                let mut body = take_body(arrow, |result| vec![build::returns(result.take())]);
                self.make_stacksafe(plan, true, arrow.params.clone(), &mut body);
                body
            }
        };
        *arrow.body = ArrowFunctionBody::FunctionBody(body);
    }

    fn visit_mut_ts_type(&mut self, _: &mut TsType) {}
}

/// An arrow's body as a block. `statements` makes one of `=> result`.
fn take_body(
    arrow: &mut ArrowExpr,
    statements: impl FnOnce(&mut Expr) -> Vec<Stmt>,
) -> FunctionBody {
    match arrow.body.as_mut_expr() {
        Some(result) => FunctionBody { span: result.span(), stmts: statements(result) },
        None => arrow.body.as_mut_function_body().map_or_else(Take::dummy, Take::take),
    }
}
