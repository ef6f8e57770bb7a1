//! Text in, text out: parse, analyse, rewrite, and splice what changed into the original bytes.

mod lexer;
mod limits;
mod lines;
mod map;
mod parse;
mod print;
mod summary;

pub use limits::{MAX_SOURCE_BYTES, STACK_BYTES, StackBudget, stack_for};
pub use lines::Lines;
#[cfg(feature = "maps")]
pub use lines::line_break;
pub use parse::{is_declaration_file, parse_unnamed};
use swc_common::{BytePos, GLOBALS, Globals, comments::Comments};
use swc_ecma_ast::Program;

use self::{
    limits::{Limit, PARSER_STACK_BYTES},
    parse::Fault,
    print::Layout,
    summary::Summary,
};
use crate::{
    Diagnostic, Error, Function, Mode,
    analysis::{Analysis, Settings, analyse},
    rewrite::rewrite,
    syntax::Text,
};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Names the file in errors and maps. Its extension picks JavaScript (with JSX) or TypeScript.
    pub filename: Option<String>,
    pub mode: Mode,
    pub source_map: bool,
    /// Spares the map of a file that does not change, which a bundler has no use for.
    pub map_only_if_changed: bool,
    /// Saves the time of freeing the syntax tree, for a process that is about to end.
    pub leak_tree: bool,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub code: String,
    /// Present if asked for.
    pub map: Option<SourceMap>,
    pub changed: bool,
    pub functions: Vec<Function>,
}

/// The one-source, nameless core of a version 3 source map. Callers add `sources` and the rest.
#[derive(Clone, Debug)]
pub struct SourceMap {
    pub mappings: String,
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub functions: Vec<Function>,
    /// The broken `@tailrec` promises, which [`transform`] would fail with.
    pub errors: Vec<Diagnostic>,
}

/// Loops the self tail calls in `source`. Everything outside the changed functions keeps its bytes.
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
        let wants_map = options.source_map && (changed || !options.map_only_if_changed);
        let map = wants_map.then(|| SourceMap { mappings: map::mappings(&spliced, &lines) });
        Ok(Output { code: spliced.code, map, changed, functions })
    })
}

/// Says what [`transform`] would do, and why.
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
    if !options.leak_tree {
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
        if options.leak_tree {
            std::mem::forget(program);
        }
        result
    })?
}

impl Options {
    fn name(&self) -> &str {
        self.filename.as_deref().unwrap_or("<input>")
    }

    fn error(&self, diagnostics: Vec<Diagnostic>) -> Error {
        Error { filename: self.name().into(), diagnostics }
    }
}
