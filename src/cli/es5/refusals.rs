//! What cannot be lowered.

use std::sync::mpsc::{self, Sender};

use swc_common::{
    Span,
    errors::{DiagnosticBuilder, Emitter, HANDLER, Handler},
};
use swc_ecma_ast::{AutoAccessor, Decorator, Program};
use swc_ecma_visit::{Visit, VisitWith};
use tailloop::Diagnostic;

use crate::files;

/// Refuses decorators: two incompatible kinds share one syntax, and swc's class pass would drop them.
pub fn check(program: &Program, text: &str) -> Result<(), Vec<Diagnostic>> {
    let mut first = FirstDecorator(None);
    program.visit_with(&mut first);
    let Some((span, what)) = first.0 else { return Ok(()) };
    let help = Some("compile the file with tsc, swc or Babel first".into());
    Err(vec![Diagnostic {
        help,
        ..refusal(text, span, format!("--target es5 cannot lower {what}"))
    }])
}

/// Fails with the errors that swc reports during `passes`.
pub fn collect(text: &str, passes: impl FnOnce()) -> Result<(), Vec<Diagnostic>> {
    let (sender, errors) = mpsc::channel();
    HANDLER.set(&Handler::with_emitter(false, false, Box::new(Errors(sender))), passes);
    let errors: Vec<_> =
        errors.try_iter().map(|(span, message)| refusal(text, span, message)).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn refusal(text: &str, span: Span, message: String) -> Diagnostic {
    let [start, end] =
        [span.lo, span.hi].map(|at| text.floor_char_boundary(at.0.saturating_sub(1) as usize));
    Diagnostic {
        code: "es5",
        message,
        location: files::locate(text, start..end),
        cause: None,
        help: None,
    }
}

struct FirstDecorator(Option<(Span, &'static str)>);

impl Visit for FirstDecorator {
    fn visit_decorator(&mut self, decorator: &Decorator) {
        self.0.get_or_insert((decorator.span, "decorators"));
    }

    fn visit_auto_accessor(&mut self, accessor: &AutoAccessor) {
        self.0.get_or_insert((accessor.span, "`accessor` fields"));
    }
}

struct Errors(Sender<(Span, String)>);

impl Emitter for Errors {
    fn emit(&mut self, error: &mut DiagnosticBuilder) {
        let _ = self.0.send((error.span.primary_span().unwrap_or_default(), error.message()));
    }
}
