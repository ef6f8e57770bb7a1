//! The stages that every question about a text starts with.

use swc_common::{BytePos, comments::Comments};
use swc_ecma_ast::Program;

use super::lines::Lines;
use crate::{
    analysis::{Analysis, Detail, Settings, analyse},
    options::Options,
    parse::{
        self, Fault, is_declaration_file,
        limits::{self, Limit, PARSER_STACK_BYTES, StackBudget},
    },
    report::Error,
    syntax::Text,
};

/// Parses text that `transform` has accepted, and calls `then` on a stack that is deep enough to
/// visit the tree. The first byte of `source` is at `BytePos(1)`.
pub fn with_ast<T>(
    source: &str,
    options: &Options,
    comments: Option<&dyn Comments>,
    then: impl FnOnce(Program) -> T,
) -> Result<T, Error> {
    let text = Text { source, start: BytePos(1) };
    let parsed = limits::within(source, || {
        parse::parse(text, options.name(), StackBudget::new(PARSER_STACK_BYTES), comments).map(then)
    });
    let parsed = parsed.map_err(Fault::Past).flatten();
    // swc keeps every name that a thread has seen until it is told to let go.
    if !options.tuning.leaks_tree {
        swc_atoms::hstr::global_atom_store_gc();
    }
    parsed.map_err(|fault| options.error(vec![fault.diagnostic(text, &Lines::new(source))]))
}

pub fn with_analysis<T>(
    lines: &Lines,
    options: &Options,
    detail: Detail,
    then: impl FnOnce(&mut Program, Analysis, Settings) -> Result<T, Error>,
) -> Result<T, Error> {
    let text = Text { source: lines.source, start: BytePos(1) };
    let settings = Settings {
        text,
        mode: options.mode,
        detail,
        checks_types: parse::syntax(options.name()).typescript(),
        is_declaration_file: is_declaration_file(options.name()),
        is_fresh: true,
    };
    with_ast(text.source, options, None, |mut program| {
        let analysis = analyse(&program, settings);
        let result = match analysis.survey.too_deep {
            Some(span) => {
                Err(options.error(vec![Fault::Past(Limit::Depth(span)).diagnostic(text, lines)]))
            }
            None => then(&mut program, analysis, settings),
        };
        if options.tuning.leaks_tree {
            std::mem::forget(program);
        }
        result
    })?
}
