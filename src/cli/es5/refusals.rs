//! What cannot be lowered.

use std::sync::mpsc::{self, Sender};

use swc_common::{
    Span, Spanned,
    errors::{DiagnosticBuilder, Emitter, HANDLER, Handler},
};
use swc_ecma_ast::{
    AutoAccessor, BinaryOp, Decorator, Expr, IfStmt, JSXObject, Pat, Program, Stmt,
};
use swc_ecma_visit::{Visit, VisitWith};
use tailloop::{
    Diagnostic,
    internal::{Lines, diagnostic},
};

/// Some of swc's passes take time that grows with the square of the depth, and none guards its stack.
const MAX_DEPTH: usize = 5_000;
/// Its pass for `let` takes time that grows with the cube of this one.
const MAX_STATEMENT_DEPTH: usize = 250;
const COMPILE_FIRST: &str = "compile the file with tsc, swc or Babel first";

/// Refuses what swc's passes would drop or choke on.
pub fn check(program: &Program, text: &str) -> Result<(), Vec<Diagnostic>> {
    let mut search = Search { text, depth: 0, statements: 0, found: None };
    program.visit_with(&mut search);
    search.found.map_or(Ok(()), |refusal| Err(vec![refusal]))
}

/// Fails with the errors that swc reports during `passes`.
pub fn collect(text: &str, passes: impl FnOnce()) -> Result<(), Vec<Diagnostic>> {
    let (sender, errors) = mpsc::channel();
    HANDLER.set(&Handler::with_emitter(false, false, Box::new(Errors(sender))), passes);
    let lines = Lines::new(text);
    let errors: Vec<_> =
        errors.try_iter().map(|(span, message)| refusal(&lines, span, message, None)).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn refusal(lines: &Lines, span: Span, message: String, help: Option<&str>) -> Diagnostic {
    let [start, end] = [span.lo, span.hi].map(|at| at.0.saturating_sub(1) as usize);
    diagnostic("es5", message, lines.locate(start..end), help)
}

struct Search<'a> {
    text: &'a str,
    depth: usize,
    statements: usize,
    found: Option<Diagnostic>,
}

impl Search<'_> {
    fn refuse(&mut self, span: Span, what: &str, help: &str) {
        self.found.get_or_insert_with(|| {
            let message = format!("--target es5 cannot lower {what}");
            refusal(&Lines::new(self.text), span, message, Some(help))
        });
    }

    fn descend(&mut self, node: &(impl Spanned + VisitWith<Self>), levels: usize) {
        self.depth += levels;
        if self.depth > MAX_DEPTH {
            let help = "the limit is 5,000 levels, and each `?.`, `??`, `**`, `${}` or `...` in a row is one";
            self.refuse(node.span().shrink_to_lo(), "code that is nested this deeply", help);
        } else {
            node.visit_children_with(self);
        }
        self.depth -= levels;
    }
}

impl Visit for Search<'_> {
    // Two incompatible kinds share this syntax, and swc's class pass would drop either.
    fn visit_decorator(&mut self, decorator: &Decorator) {
        self.refuse(decorator.span, "decorators", COMPILE_FIRST);
    }

    fn visit_auto_accessor(&mut self, accessor: &AutoAccessor) {
        self.refuse(accessor.span, "`accessor` fields", COMPILE_FIRST);
    }

    // The passes that move code into functions do not see this `this`.
    fn visit_jsx_object(&mut self, object: &JSXObject) {
        match object {
            JSXObject::Ident(name) if name.sym == "this" => {
                self.refuse(name.span, "`this` in a tag's name", "put the component in a variable");
            }
            _ => self.descend(object, 1),
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        // The levels that it will have once lowered. A chain of ES5 operators stays as it is.
        let levels = match expr {
            Expr::Bin(binary) => {
                matches!(binary.op, BinaryOp::NullishCoalescing | BinaryOp::Exp).into()
            }
            Expr::Tpl(template) => template.quasis.len(),
            Expr::Object(object) => 1 + object.props.iter().filter(|prop| prop.is_spread()).count(),
            _ => 1,
        };
        self.descend(expr, levels);
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        // The braces of an `if` or a loop are no second level, unlike those of `{ { … } }`.
        let level = stmt.as_block().is_none_or(|block| block.stmts.iter().any(Stmt::is_block));
        self.statements += usize::from(level);
        if self.statements > MAX_STATEMENT_DEPTH {
            let what = "statements that are nested this deeply";
            self.refuse(stmt.span().shrink_to_lo(), what, "the limit is 250 levels");
        } else {
            self.descend(stmt, 1);
        }
        self.statements -= usize::from(level);
    }

    fn visit_if_stmt(&mut self, IfStmt { test, cons, alt, .. }: &IfStmt) {
        test.visit_with(self);
        cons.visit_with(self);
        match alt.as_deref() {
            // A chain opens no scopes.
            Some(else_if @ Stmt::If(_)) => self.descend(else_if, 1),
            _ => alt.visit_with(self),
        }
    }

    fn visit_pat(&mut self, pat: &Pat) {
        self.descend(pat, 1);
    }
}

struct Errors(Sender<(Span, String)>);

impl Emitter for Errors {
    fn emit(&mut self, error: &mut DiagnosticBuilder) {
        let _ = self.0.send((error.span.primary_span().unwrap_or_default(), error.message()));
    }
}
