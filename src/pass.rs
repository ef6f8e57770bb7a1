//! The analysis and the rewrite as an swc pass: all that the swc plugin needs.

use swc_common::{
    BytePos,
    comments::{Comment, Comments},
    errors::{DiagnosticId, HANDLER},
};
use swc_ecma_ast::{Pass, fn_pass};

use crate::{
    analysis::{Broken, Marker, Mode, Settings, analyse, is_decoration},
    rewrite::rewrite,
    syntax::Text,
};

/// What an swc host knows about the file beside its AST.
pub struct Host<'a> {
    /// The text that was parsed. Markers are read from it, since hosts can withhold comments.
    pub source: &'a str,
    /// The position of the first byte of `source`.
    pub start: BytePos,
    /// The comments that the host will print, from which honoured markers are removed.
    pub comments: Option<&'a dyn Comments>,
}

/// Returns the pass, which needs swc's `GLOBALS`. A broken `@tailrec` is reported to its `HANDLER`.
pub fn pass(mode: Mode, host: Host<'_>) -> impl Pass {
    let text = Text { source: host.source, start: host.start };
    let settings = Settings {
        text,
        mode,
        checks_types: false,
        is_declaration_file: false,
        lowered: true,
        spans_nest: false,
    };
    fn_pass(move |program| {
        let analysis = analyse(program, settings);
        if !analysis.errors.is_empty() {
            return analysis.errors.iter().for_each(report);
        }
        rewrite(program, &analysis, settings);
        if let Some(comments) = host.comments {
            let markers = analysis.verdicts.iter().flat_map(|verdict| &verdict.markers);
            markers.for_each(|marker| remove(marker, text, comments));
        }
    })
}

fn report(Broken { span, name, reason }: &Broken) {
    let wording = reason.wording(name);
    // Turbopack shows only the main message.
    let message = format!("@tailrec: {} ({}); {}", wording.message, wording.code, wording.help);
    HANDLER.with(|handler| {
        let code = DiagnosticId::Error(wording.code.into());
        let mut error = handler.struct_span_err_with_code(*span, &message, code);
        wording.cause.into_iter().for_each(|(span, label)| _ = error.span_label(span, label));
        error.emit();
    });
}

/// swc attaches a comment to the next token, or to the previous one if that is on its line.
fn remove(marker: &Marker, text: Text, comments: &dyn Comments) {
    let without_marker = |mut comment: Comment| {
        if comment.span == marker.comment {
            comment.text = comment.text.replacen("@tailrec", "", 1).into();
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
