//! Text in, text out: parse, analyse, rewrite, and splice what changed into the original bytes.

mod lines;
mod parse;
mod print;
mod summary;

pub use lines::Lines;
#[cfg(feature = "maps")]
pub use lines::line_break;
pub use parse::{
    is_declaration_file,
    limits::{MAX_SOURCE_BYTES, STACK_BYTES, StackBudget, stack_for},
    parse_unnamed,
};
use swc_common::{BytePos, GLOBALS, Globals, comments::Comments};
use swc_ecma_ast::Program;

use self::{
    parse::{
        Fault,
        limits::{self, Limit, PARSER_STACK_BYTES},
    },
    print::Layout,
    summary::Summary,
};
use crate::{
    analysis::{Analysis, Settings, analyse},
    options::Options,
    report::{Error, Explanation, Output, SourceMap},
    rewrite::rewrite,
    syntax::Text,
};

/// Loops the self tail calls in `source`. Everything outside the changed functions keeps its bytes.
///
/// ```
/// use tailloop::{Options, transform};
///
/// let source = "const last = (list: List): List => (list.next ? last(list.next) : list);";
/// let output = transform(source, &Options::default().filename("list.ts").source_map(true))?;
/// assert!(output.changed && output.code.contains("while (true)"));
/// assert!(output.map.is_some());
/// # Ok::<(), tailloop::Error>(())
/// ```
pub fn transform(source: &str, options: &Options) -> Result<Output, Error> {
    let lines = Lines::new(source);
    with_analysis(&lines, options, |program, analysis, settings| {
        let Explanation { functions, errors } = Summary::new(settings.text, &lines).of(&analysis);
        if !errors.is_empty() {
            return Err(options.error(errors));
        }
        let changed = functions.iter().any(|function| function.looped);
        let spliced = if changed {
            let layout = Layout::of(program, &analysis, settings.text);
            GLOBALS.set(&Globals::new(), || rewrite(program, &analysis, settings));
            print::print(program, &layout, options.source_map)
        } else {
            print::untouched(source)
        };
        let wants_map = options.source_map && (changed || !options.tuning.maps_only_changes);
        let map = wants_map.then(|| SourceMap { mappings: print::mappings(&spliced, &lines) });
        Ok(Output { code: spliced.code, map, changed, functions })
    })
}

/// Says what [`transform`] would do, and why.
///
/// ```
/// let source = "function fact(n) { return n ? n * fact(n - 1) : 1; }";
/// let explanation = tailloop::explain(source, &tailloop::Options::default())?;
/// let call = &explanation.functions[0].calls[0];
/// assert_eq!(call.reason.as_ref().map(|reason| reason.code), Some("not-tail"));
/// # Ok::<(), tailloop::Error>(())
/// ```
pub fn explain(source: &str, options: &Options) -> Result<Explanation, Error> {
    let lines = Lines::new(source);
    with_analysis(&lines, options, |_, analysis, settings| {
        Ok(Summary::new(settings.text, &lines).of(&analysis))
    })
}

/// Parses text that [`transform`] has accepted, and calls `then` on a stack that is deep enough to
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

fn with_analysis<T>(
    lines: &Lines,
    options: &Options,
    then: impl FnOnce(&mut Program, Analysis, Settings) -> Result<T, Error>,
) -> Result<T, Error> {
    let text = Text { source: lines.source, start: BytePos(1) };
    let settings = Settings {
        text,
        mode: options.mode,
        checks_types: parse::syntax(options.name()).typescript(),
        is_declaration_file: is_declaration_file(options.name()),
        spans_nest: true,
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
