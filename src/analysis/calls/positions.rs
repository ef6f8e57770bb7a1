//! Where each self call of a function stands: in tail position, or behind what.

use rustc_hash::FxHashMap;
use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::analysis::reason::{Cleanup, Pending, Reason};
use crate::syntax::{
    call::Invocation,
    function::{Body, FunctionView},
    is_constant, is_loop, is_name, peel,
    tail::{Resumed, Tail, tail},
    types::takes_types_from_context,
    unwrapped,
};

#[derive(Clone)]
pub enum Position {
    /// Its result is the function's.
    Returned,
    /// Its result is dropped, and then the function ends.
    Last,
    Blocked(Reason),
}

#[derive(Default)]
pub struct Positions {
    pub of_calls: FxHashMap<Span, Position>,
    /// A `return` that may give something other than `undefined`.
    pub result: Option<Span>,
    /// Some path ends without a self call.
    pub has_exit: bool,
    /// Control may reach the end of the body.
    pub falls_off: bool,
    /// It has a label on something other than a loop.
    pub has_labelled_block: bool,
    pub has_with: bool,
    /// A `finally` block with a self call in it.
    pub recursive_finally: Option<Span>,
    /// A `finally` block that may yield.
    pub yielding_finally: Option<Span>,
    /// A result that has a function in it whose parameters have no types.
    pub returned_callback: Option<Span>,
    /// A self call is returned through `&&`, `||` or `??`.
    pub returns_through_operator: bool,
}

impl Positions {
    /// `calls` has the function's own self calls, and whether each is certain to be one.
    pub fn of(
        function: &FunctionView,
        calls: FxHashMap<Span, bool>,
        undefined_in_doubt: bool,
        is_typed: bool,
    ) -> Self {
        let mut walk = Walk {
            function,
            calls,
            undefined_in_doubt,
            is_typed,
            withs: 0,
            yields: 0,
            found: Self::default(),
            barrier: None,
            targets: Vec::new(),
            reachable: true,
            pending: Pending::Value(function.span),
        };
        for param in &function.params {
            walk.operand(*param, Pending::Value(param.span()));
        }
        match function.body {
            Body::Block(stmts) => walk.list(stmts, true, true),
            Body::Concise(expr) => walk.returned(expr),
        }
        walk.found.has_exit |= walk.reachable;
        walk.found.falls_off |= walk.reachable;
        walk.found
    }
}

/// A statement that `break` can leave.
struct Target<'a> {
    label: Option<&'a Atom>,
    /// The function ends when it does.
    is_last: bool,
    broken: bool,
}

struct Walk<'a> {
    function: &'a FunctionView<'a>,
    /// The self calls, and whether each is certain to be one.
    calls: FxHashMap<Span, bool>,
    undefined_in_doubt: bool,
    /// The `with` statements around, whose objects can supply any callee.
    withs: usize,
    /// The `yield` expressions so far.
    yields: usize,
    is_typed: bool,
    found: Positions,
    /// What runs after anything in the current statement, however that ends.
    barrier: Option<Reason>,
    targets: Vec<Target<'a>>,
    /// Control may get here without a self call in tail position.
    reachable: bool,
    /// What waits for the operand being visited.
    pending: Pending,
}

impl<'a> Walk<'a> {
    fn is_undefined(&self, expr: &Expr) -> bool {
        let is_void = matches!(peel(expr), Expr::Unary(UnaryExpr { op: op!("void"), .. }));
        is_void || (is_name(expr, "undefined") && !self.undefined_in_doubt)
    }

    /// Whether the function ends, with no further effect, once control reaches `stmt`.
    fn ends_at(&self, stmt: &Stmt, ends_after: bool, is_top: bool) -> bool {
        match stmt {
            Stmt::Return(ReturnStmt { arg, .. }) => arg.as_deref().is_none_or(|result| {
                self.is_undefined(result) && (is_constant(result) || peel(result).is_ident())
            }),
            Stmt::Break(BreakStmt { label, .. }) => {
                self.target(label).is_some_and(|index| self.targets[index].is_last)
            }
            Stmt::Empty(_) | Stmt::Decl(Decl::TsInterface(_) | Decl::TsTypeAlias(_)) => ends_after,
            // In a sloppy block, passing a declaration assigns a variable.
            Stmt::Decl(Decl::Fn(_)) => ends_after && is_top,
            Stmt::Decl(Decl::Var(variables)) if variables.kind == VarDeclKind::Var => {
                ends_after && variables.decls.iter().all(|variable| variable.init.is_none())
            }
            _ => false,
        }
    }

    fn target(&self, label: &Option<Ident>) -> Option<usize> {
        let label = label.as_ref().map(|label| &label.sym);
        self.targets.iter().rposition(|target| target.label == label)
    }

    fn breakable(&mut self, label: Option<&'a Atom>, is_last: bool, visit: impl FnOnce(&mut Self)) {
        self.targets.push(Target { label, is_last, broken: false });
        visit(self);
        self.reachable |= self.targets.pop().is_some_and(|target| target.broken);
    }

    fn behind(&mut self, barrier: Option<Reason>, visit: impl FnOnce(&mut Self)) {
        let outer = self.barrier.clone();
        self.barrier = barrier.or(outer.clone());
        visit(self);
        self.barrier = outer;
    }

    /// Whether each statement is the last thing that the function does, in reverse order.
    fn lasts(
        &self,
        stmts: impl DoubleEndedIterator<Item = &'a Stmt>,
        mut is_last: bool,
        is_top: bool,
    ) -> Vec<bool> {
        let step = |stmt| {
            let before = self.ends_at(stmt, is_last, is_top);
            std::mem::replace(&mut is_last, before)
        };
        stmts.rev().map(step).collect()
    }

    fn list(&mut self, stmts: &'a [Stmt], is_last: bool, is_top: bool) {
        let lasts = self.lasts(stmts.iter(), is_last, is_top);
        self.behind(None, |this| {
            for (stmt, last) in stmts.iter().zip(lasts.into_iter().rev()) {
                this.stmt(stmt, last);
            }
        });
    }

    fn stmt(&mut self, stmt: &'a Stmt, is_last: bool) {
        let entered = self.reachable;
        match stmt {
            Stmt::Block(block) => self.list(&block.stmts, is_last, false),
            Stmt::Return(ReturnStmt { arg: Some(result), .. }) => self.returned(result),
            Stmt::Return(_) | Stmt::Throw(_) => {
                self.operand(stmt, Pending::Value(stmt.span()));
                self.found.has_exit |= entered;
                self.reachable = false;
            }
            Stmt::Expr(ExprStmt { expr, .. }) if is_last => {
                let recurses = self.tail(expr, &Position::Last);
                // The call may yet be left as a call.
                self.found.falls_off |= recurses;
                self.reachable &= !recurses;
            }
            Stmt::Expr(ExprStmt { expr, .. }) => {
                self.tail(expr, &Position::Blocked(Reason::NotTail(Pending::Statements)));
            }
            Stmt::If(IfStmt { test, cons, alt, .. }) => {
                self.operand(&**test, Pending::Test(test.span()));
                self.stmt(cons, is_last);
                let after_cons = std::mem::replace(&mut self.reachable, entered);
                if let Some(alt) = alt {
                    self.stmt(alt, is_last);
                }
                self.reachable |= after_cons;
            }
            Stmt::Switch(switch) => self.switch(switch, is_last),
            Stmt::Labeled(LabeledStmt { label, body, .. }) => {
                self.found.has_labelled_block |= !is_loop(body);
                self.breakable(Some(&label.sym), is_last, |this| this.stmt(body, is_last));
            }
            Stmt::Break(BreakStmt { label, .. }) => {
                if let Some(i) = self.target(label) {
                    self.targets[i].broken |= entered;
                }
                self.reachable = false;
            }
            Stmt::Try(attempt) => self.attempt(attempt, is_last),
            Stmt::With(with) => {
                self.operand(&*with.obj, Pending::Value(with.obj.span()));
                let barrier = Reason::DynamicScope(keyword(with.span, "with"));
                self.found.has_with = true;
                self.withs += 1;
                self.behind(Some(barrier), |this| this.stmt(&with.body, is_last));
                self.withs -= 1;
            }
            Stmt::While(WhileStmt { test, body, .. }) => {
                self.operand(&**test, Pending::Test(test.span()));
                self.repeated(body, is_last, entered && !is_true(test), None);
            }
            Stmt::DoWhile(DoWhileStmt { test, body, .. }) => {
                self.operand(&**test, Pending::Test(test.span()));
                self.breakable(None, is_last, |this| this.stmt(body, false));
                // `continue` is not followed, so it may have led to the test.
                self.found.falls_off = true;
            }
            Stmt::For(ForStmt { init, test, update, body, span }) => {
                let head = Pending::Value(keyword(*span, "for"));
                self.operand(init, head);
                self.operand(test, head);
                self.operand(update, head);
                let ends = entered && test.as_ref().is_some_and(|test| !is_true(test));
                self.repeated(body, is_last, ends, None);
            }
            Stmt::ForIn(ForInStmt { left, right, body, span }) => {
                self.operand(left, Pending::Value(keyword(*span, "for")));
                self.operand(right, Pending::Value(keyword(*span, "for")));
                self.repeated(body, is_last, entered, None);
            }
            Stmt::ForOf(ForOfStmt { left, right, body, span, .. }) => {
                let head = keyword(*span, "for");
                self.operand(left, Pending::Value(head));
                self.operand(right, Pending::Value(head));
                self.repeated(body, is_last, entered, Some(Reason::Cleanup(Cleanup::ForOf, head)));
            }
            Stmt::Decl(Decl::Using(using)) => {
                self.operand(&**using, Pending::Value(using.span));
                self.barrier = Some(Reason::Cleanup(Cleanup::Using, using.span));
            }
            Stmt::Decl(declaration) => {
                self.operand(declaration, Pending::Value(declaration.span()))
            }
            Stmt::Continue(_) | Stmt::Empty(_) | Stmt::Debugger(_) => {}
            #[cfg(swc_ast_unknown)]
            _ => {}
        }
    }

    fn repeated(&mut self, body: &'a Stmt, is_last: bool, ends: bool, barrier: Option<Reason>) {
        self.breakable(None, is_last, |this| {
            this.behind(barrier, |this| this.stmt(body, false));
            this.reachable = ends;
        });
    }

    fn switch(&mut self, switch: &'a SwitchStmt, is_last: bool) {
        let entered = self.reachable;
        self.operand(&*switch.discriminant, Pending::Test(switch.discriminant.span()));
        self.breakable(None, is_last, |this| {
            let stmts = switch.cases.iter().flat_map(|case| &case.cons);
            let mut lasts = this.lasts(stmts, is_last, false);
            this.behind(None, |this| {
                for case in &switch.cases {
                    this.operand(&case.test, Pending::Test(case.span));
                    this.reachable = entered;
                    for stmt in &case.cons {
                        this.stmt(stmt, lasts.pop() == Some(true));
                    }
                }
            });
            this.reachable |= entered && switch.cases.iter().all(|case| case.test.is_some());
        });
    }

    fn attempt(&mut self, attempt: &'a TryStmt, is_last: bool) {
        let entered = self.reachable;
        let barrier = Reason::Cleanup(Cleanup::Try, keyword(attempt.span, "try"));
        self.behind(Some(barrier), |this| this.list(&attempt.block.stmts, is_last, false));
        if let Some(handler) = &attempt.handler {
            let after_block = std::mem::replace(&mut self.reachable, entered);
            let finally = attempt.finalizer.as_ref().map(|finalizer| finalizer.span);
            self.operand(&handler.param, Pending::Value(keyword(handler.span, "catch")));
            self.behind(finally.map(|span| Reason::Cleanup(Cleanup::Finally, span)), |this| {
                this.list(&handler.body.stmts, is_last, false);
            });
            self.reachable |= after_block;
        }
        if let Some(finalizer) = &attempt.finalizer {
            let before = std::mem::replace(&mut self.reachable, entered);
            // After a `finally` block, the pending throw or return goes on.
            let (calls, yields) = (self.found.of_calls.len(), self.yields);
            self.list(&finalizer.stmts, false, false);
            if self.found.of_calls.len() > calls {
                self.found.recursive_finally = Some(finalizer.span);
            }
            if self.yields > yields {
                self.found.yielding_finally = Some(finalizer.span);
            }
            self.reachable &= before;
        }
    }

    fn returned(&mut self, result: &Expr) {
        let recurses = self.tail(result, &Position::Returned);
        self.found.has_exit |= self.reachable && !recurses;
        self.reachable = false;
    }

    /// Visits an expression whose value goes to `position`. True if it always ends in a self call.
    fn tail(&mut self, expr: &Expr, position: &Position) -> bool {
        match tail(expr) {
            Tail::Wrapped(inner) => self.tail(inner, position),
            Tail::Conditional { test, then, otherwise } => {
                self.operand(test, Pending::Test(test.span()));
                self.tail(then, position) & self.tail(otherwise, position)
            }
            Tail::ShortCircuit { op, left, right } => {
                self.operand(left, Pending::operator(op, left, right));
                self.gives(left, position);
                let calls = self.found.of_calls.len();
                self.tail(right, position);
                self.found.returns_through_operator |=
                    matches!(position, Position::Returned) && self.found.of_calls.len() > calls;
                false
            }
            Tail::Sequence { first, last } => {
                for earlier in first {
                    self.operand(earlier, Pending::Later(last.span()));
                }
                self.tail(last, position)
            }
            Tail::Void(inner) if matches!(position, Position::Returned) => {
                self.tail(inner, &Position::Last)
            }
            Tail::Void(inner) => self.tail(inner, position),
            Tail::Leaf { operand, resumed } => self.leaf(expr, peel(operand), resumed, position),
        }
    }

    /// `expr` is `call`, or waits for it.
    fn leaf(&mut self, expr: &Expr, call: &Expr, resumed: Resumed, position: &Position) -> bool {
        let FunctionView { is_async, is_generator, .. } = *self.function;
        let self_call =
            Invocation::of(call).and_then(|call| Some((self.calls.get(&call.span)?, call)));
        let Some((&is_certain, invocation)) = self_call else {
            self.operand(expr, Pending::Value(expr.span()));
            self.note_fold(expr, position);
            self.gives(expr, position);
            return false;
        };
        let blocked = match position {
            _ if is_generator && resumed != Resumed::Delegated => {
                Some(Reason::NotTail(Pending::Unstarted))
            }
            Position::Last if is_async && resumed == Resumed::No => {
                Some(Reason::NotTail(Pending::Unawaited))
            }
            Position::Blocked(reason) => Some(reason.clone()),
            _ => None,
        };
        if !is_certain || self.withs > 0 || blocked.is_some() {
            self.gives(expr, position);
        }
        let blocked = blocked.or(self.barrier.clone());
        let recurses = blocked.is_none() && !may_short_circuit(&invocation);
        let position = blocked.map_or(position.clone(), Position::Blocked);
        self.found.of_calls.insert(invocation.span, position);
        self.yields += usize::from(resumed == Resumed::Delegated);
        self.pending = Pending::Argument(invocation.callee.span());
        call.visit_children_with(self);
        recurses
    }

    /// In `return n * f(n - 1)`, with no other self call, a parameter could do the operator's work.
    fn note_fold(&mut self, expr: &Expr, position: &Position) {
        if let (Position::Returned, Expr::Bin(BinExpr { op, left, right, .. })) = (position, expr)
            && let op!("*") | op!(bin, "+") = op
            && self.calls.len() == 1
            && self.barrier.is_none()
            && let Some(call) = [left, right]
                .map(|it| peel(it).span())
                .iter()
                .find(|it| self.calls.contains_key(it))
        {
            let pending = Pending::Folds(*op, Span::new(left.span_hi(), right.span_lo()));
            self.found.of_calls.insert(*call, Position::Blocked(Reason::NotTail(pending)));
        }
    }

    /// Notes that the value of `expr` may go to `position`.
    fn gives(&mut self, expr: &Expr, position: &Position) {
        if matches!(position, Position::Returned) && !self.is_undefined(expr) {
            self.found.result.get_or_insert(expr.span());
            if self.is_typed && takes_types_from_context(expr) {
                self.found.returned_callback = Some(expr.span());
            }
        }
    }

    fn operand(&mut self, node: &impl VisitWith<Self>, pending: Pending) {
        self.pending = pending;
        node.visit_with(self);
    }
}

fn may_short_circuit(call: &Invocation) -> bool {
    call.chained && call.functions().any(|(function, _)| function.is_opt_chain())
}

fn is_true(test: &Expr) -> bool {
    match peel(test) {
        Expr::Lit(Lit::Bool(constant)) => constant.value,
        Expr::Lit(Lit::Num(constant)) => constant.value != 0.0,
        _ => false,
    }
}

fn keyword(statement: Span, keyword: &str) -> Span {
    statement.with_hi(statement.lo + swc_common::BytePos(keyword.len() as u32))
}

/// Everything that is visited from here is an operand: no call in it is in tail position.
impl Visit for Walk<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let outer = self.pending;
        self.yields += usize::from(expr.is_yield_expr());
        let call = Invocation::of(expr);
        if let Some(call) = call.as_ref().filter(|call| self.calls.contains_key(&call.span)) {
            self.found.of_calls.insert(call.span, Position::Blocked(Reason::NotTail(outer)));
        }
        self.pending = match (call, expr) {
            (Some(call), _) => Pending::Argument(call.callee.span()),
            (_, Expr::Bin(binary)) => Pending::operator(binary.op, &binary.left, &binary.right),
            (_, Expr::Assign(assignment)) => Pending::Stored(assignment.left.span()),
            (_, Expr::Cond(_) | Expr::Await(_)) => outer,
            _ if unwrapped(expr).is_some() => outer,
            _ => Pending::Value(expr.span()),
        };
        expr.visit_children_with(self);
        self.pending = outer;
    }

    fn visit_var_declarator(&mut self, variable: &VarDeclarator) {
        self.pending = Pending::Stored(variable.name.span());
        variable.visit_children_with(self);
    }

    fn visit_function(&mut self, _: &Function) {}

    fn visit_arrow_expr(&mut self, _: &ArrowExpr) {}

    fn visit_constructor(&mut self, _: &Constructor) {}

    fn visit_ts_type(&mut self, _: &TsType) {}
}
