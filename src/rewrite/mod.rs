//! Carries out plans on the AST. It decides nothing and cannot fail.
//!
//! This file walks the tree, innermost first. `tail`, `jump` and `arguments` replace the calls;
//! `signature`, `inline` and `stepped` build the loop; `capture` and `homes` serve the guards.

mod arguments;
mod build;
mod capture;
mod frame;
mod function;
mod homes;
mod inline;
mod items;
mod jump;
mod names;
mod signature;
mod stepped;
mod tail;

use frame::Frame;
use homes::Homes;
use names::Names;
use rustc_hash::FxHashMap;
use swc_common::{Mark, Span, Spanned, SyntaxContext};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};
use tail::Exit;

use crate::{
    analysis::{Analysis, Plan, Settings, Shape},
    syntax::{
        Targets,
        function::FunctionView,
        generated::{replace_expr, replace_stmt},
    },
};

/// Needs swc's `GLOBALS` to be set.
pub fn rewrite(program: &mut Program, analysis: &Analysis, settings: Settings) {
    let plans = analysis.verdicts.iter().filter_map(|verdict| verdict.plan.as_ref());
    let places = plans.clone().flat_map(|plan| {
        let spans = plan.jumps.keys().chain(this_uses(plan)).chain(&plan.new_target_uses);
        spans.chain([&plan.function]).map(|span| span.lo)
    });
    let names = Names::new(&analysis.survey.underscored, settings.text.source);
    let mut rewriter = Rewriter {
        targets: Targets::new(places, settings.spans_nest),
        plans: plans.map(|plan| (plan.function, plan)).collect(),
        names: &names,
        typed: analysis.survey.typed,
        frame: None,
        stand_ins: FxHashMap::default(),
        homes: Homes::new(&analysis.survey),
    };
    if !rewriter.plans.is_empty() {
        program.visit_mut_with(&mut rewriter);
    }
}

fn this_uses(plan: &Plan) -> &[Span] {
    match &plan.shape {
        Shape::Inline(inline) => &inline.this_uses,
        Shape::Stepped(_) => &[],
    }
}

struct Rewriter<'a> {
    plans: FxHashMap<Span, &'a Plan>,
    targets: Targets,
    names: &'a Names<'a>,
    typed: bool,
    /// The innermost planned function around the current node.
    frame: Option<Frame<'a>>,
    /// The variables to put in place of a `this` or a `new.target`.
    stand_ins: FxHashMap<Span, Ident>,
    homes: Homes,
}

impl<'a> Rewriter<'a> {
    /// Visits a planned function, and returns its frame once its calls are jumps.
    fn within(
        &mut self,
        mut frame: Frame<'a>,
        node: &mut impl VisitMutWith<Self>,
    ) -> Option<Frame<'a>> {
        let plan = frame.plan;
        self.stand_ins.extend(this_uses(plan).iter().map(|&span| (span, frame.name("_this"))));
        self.stand_ins
            .extend(plan.new_target_uses.iter().map(|&span| (span, frame.name("_target"))));
        frame.capture = self.homes.request(plan, self.names);
        let outer = self.frame.replace(frame);
        node.visit_mut_children_with(self);
        std::mem::replace(&mut self.frame, outer)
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
        if let Some(stmts) = self.frame.as_mut().and_then(|frame| frame.split(expr, exit)) {
            *stmt = replace_stmt(span, stmts, SyntaxContext::empty().apply_mark(Mark::new()));
        }
    }

    fn visit_mut_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        stmts.visit_mut_children_with(self);
        self.homes.in_list(stmts);
    }

    fn visit_mut_module_items(&mut self, items: &mut Vec<ModuleItem>) {
        items.visit_mut_children_with(self);
        self.homes.in_list(items);
    }

    fn visit_mut_module_decl(&mut self, declaration: &mut ModuleDecl) {
        declaration.visit_mut_children_with(self);
        self.homes.in_default_export(declaration);
    }

    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        if let Expr::This(ThisExpr { span }) | Expr::MetaProp(MetaPropExpr { span, .. }) = *expr
            && let Some(name) = self.stand_ins.get(&span)
        {
            *expr = replace_expr(span, build::read(name));
            return;
        }
        match expr {
            // `as const` works only on the literal itself, so it is captured with it.
            Expr::TsConstAssertion(assertion) if assertion.expr.is_object() => {
                (*assertion.expr).visit_mut_children_with(self);
            }
            _ => expr.visit_mut_children_with(self),
        }
        self.homes.in_expression(expr);
    }

    fn visit_mut_prop(&mut self, property: &mut Prop) {
        property.visit_mut_children_with(self);
        self.homes.in_property(property);
    }

    fn visit_mut_function(&mut self, function: &mut Function) {
        let Some(plan) = self.plans.remove(&function.span) else {
            return function.visit_mut_children_with(self);
        };
        let frame = Frame::new(plan, FunctionView::of_function(function), self.names, self.typed);
        if let Some(mut frame) = self.within(frame, function) {
            frame.wrap_function(function);
        }
    }

    fn visit_mut_arrow_expr(&mut self, arrow: &mut ArrowExpr) {
        let Some(plan) = self.plans.remove(&arrow.span) else {
            return arrow.visit_mut_children_with(self);
        };
        let frame = Frame::new(plan, FunctionView::of_arrow(arrow), self.names, self.typed);
        if let Some(mut frame) = self.within(frame, arrow) {
            frame.wrap_arrow(arrow);
        }
    }

    fn visit_mut_ts_type(&mut self, _: &mut TsType) {}
}
