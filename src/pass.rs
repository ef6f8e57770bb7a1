//! The analysis and the rewrite as an swc pass: all that the swc plugin needs.

use swc_common::{
    BytePos,
    comments::{Comment, Comments},
    errors::{DiagnosticId, HANDLER},
};
use swc_ecma_ast::{ArrowExpr, ArrowFunctionBody, Function, Pass, Program, fn_pass};
use swc_ecma_visit::{Visit, VisitWith};

use crate::{
    analysis::{
        Broken, Detail, Marker, Markers, Mode, Settings, analyse_marked, is_decoration,
        tied_markers,
    },
    parse::{limits::StackBudget, parse_unnamed},
    report::MOST_FRAMES,
    rewrite::{is_looped, rewrite},
    syntax::Text,
};

/// The pass runs on the host's stack, which is small in a plugin.
const PARSER_STACK_BYTES: usize = 192 << 10;

/// What an swc host knows about the file beside its AST.
pub struct Host<'a> {
    text: Text<'a>,
    comments: Option<&'a dyn Comments>,
}

impl<'a> Host<'a> {
    /// `source` is the text that was parsed, and `start` the position of its first byte. Markers are
    /// read from the text, since hosts can withhold comments.
    pub fn new(source: &'a str, start: BytePos) -> Self {
        Self { text: Text { source, start }, comments: None }
    }

    /// The comments that the host will print, from which honoured markers are to be removed.
    pub fn comments(self, comments: Option<&'a dyn Comments>) -> Self {
        Self { comments, ..self }
    }
}

/// Returns the pass, which needs swc's `GLOBALS`. A broken marker is reported to its `HANDLER`.
///
/// ```
/// use swc_common::{BytePos, GLOBALS, Globals, input::StringInput};
/// use swc_ecma_parser::{Parser, Syntax};
/// use tailloop::{Host, Mode};
///
/// let source = "function down(n) { return n && down(n - 1); }";
/// let (start, end) = (BytePos(1), BytePos(1 + source.len() as u32));
/// let mut parser = Parser::new(Syntax::default(), StringInput::new(source, start, end), None);
/// let mut program = parser.parse_program().unwrap();
///
/// GLOBALS.set(&Globals::new(), || program.mutate(tailloop::pass(Mode::All, Host::new(source, start))));
///
/// let down = &program.as_script().unwrap().body[0].as_decl().unwrap().as_fn_decl().unwrap();
/// assert!(down.function.body.as_ref().unwrap().stmts.last().unwrap().is_labeled());
/// ```
pub fn pass(mode: Mode, host: Host<'_>) -> impl Pass {
    fn_pass(move |program| _ = loop_tree(program, mode, &host))
}

/// Does the work of [`pass`], and says whether the tree has changed.
pub fn loop_tree(program: &mut Program, mode: Mode, host: &Host) -> bool {
    let text = host.text;
    let settings = Settings {
        text,
        mode,
        detail: Detail::Loops,
        checks_types: false,
        is_declaration_file: false,
        is_fresh: false,
    };
    let written = as_written(text);
    let written = written.as_ref().unwrap_or(program);
    let analysis =
        analyse_marked(program, written, settings, || markers(program, written, settings));
    if !analysis.errors.is_empty() {
        report_all(&analysis.errors);
        return false;
    }
    rewrite(program, &analysis, settings);
    if let Some(comments) = host.comments {
        for marker in analysis.verdicts.iter().flat_map(|verdict| &verdict.markers) {
            remove(marker, text, comments);
        }
    }
    analysis.verdicts.iter().any(|verdict| verdict.plan.is_some())
}

/// Only the tree as it was written tells what is a comment and what it stands before. The host's has
/// lost its types by now, and whatever an earlier plugin took, so it serves only for a dialect that
/// is not ours.
fn as_written(text: Text) -> Option<Program> {
    let parse = || parse_unnamed(text, StackBudget::new(PARSER_STACK_BYTES));
    Markers::may_be_in(text.source).then(parse).flatten()
}

fn markers(program: &Program, written: &Program, settings: Settings) -> Option<Markers> {
    let mut markers = tied_markers(written, settings)?;
    program.visit_with(&mut Honoured(&mut markers));
    Some(markers)
}

/// Drops the markers that an earlier run of this pass has honoured, which the text still has.
struct Honoured<'a>(&'a mut Markers);

impl Visit for Honoured<'_> {
    fn visit_function(&mut self, function: &Function) {
        if function.body.as_ref().is_some_and(is_looped) {
            self.0.claim_tied(function.span);
        }
        function.visit_children_with(self);
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        if matches!(&*arrow.body, ArrowFunctionBody::FunctionBody(body) if is_looped(body)) {
            self.0.claim_tied(arrow.span);
        }
        arrow.visit_children_with(self);
    }
}

/// The host draws a frame for each error.
fn report_all(errors: &[Broken]) {
    for error in errors.iter().take(MOST_FRAMES) {
        report(error);
    }
    if errors.len() > MOST_FRAMES {
        let message =
            format!("and {} more broken markers in this file", errors.len() - MOST_FRAMES);
        HANDLER.with(|handler| handler.err(&message));
    }
}

fn report(broken @ Broken { span, marker, .. }: &Broken) {
    let wording = broken.wording();
    // Turbopack shows only the main message.
    let message =
        format!("{}: {} ({}); {}", marker.spelling(), wording.message, wording.code, wording.help);
    HANDLER.with(|handler| {
        let code = DiagnosticId::Error(wording.code.into());
        let mut error = handler.struct_span_err_with_code(*span, &message, code);
        if let Some((span, label)) = wording.cause {
            error.span_label(span, label);
        }
        error.emit();
    });
}

/// swc attaches a comment to the next token, or to the previous one if that is on its line.
fn remove(marker: &Marker, text: Text, comments: &dyn Comments) {
    let without_marker = |mut comment: Comment| {
        if comment.span == marker.comment {
            comment.text = comment.text.replacen(marker.kind.spelling(), "", 1).into();
        }
        let is_spent = comment.span == marker.comment && comment.text.chars().all(is_decoration);
        (!is_spent).then_some(comment)
    };
    let edit = |all: Vec<Comment>| all.into_iter().filter_map(without_marker).collect();
    if let Some(leading) = comments.take_leading(marker.next_token) {
        comments.add_leading_comments(marker.next_token, edit(leading));
    }
    let previous_end =
        text.position(text.source[..text.offset(marker.comment.lo)].trim_end().len());
    if let Some(trailing) = comments.take_trailing(previous_end) {
        comments.add_trailing_comments(previous_end, edit(trailing));
    }
}
