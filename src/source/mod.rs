use swc_common::comments::Comments;
use swc_ecma_ast::Program;

use crate::{Diagnostic, Error, Function, Mode};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Names the file in errors and maps. Its extension picks JavaScript (with JSX) or TypeScript.
    pub filename: Option<String>,
    pub mode: Mode,
    pub source_map: bool,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub code: String,
    /// Present if asked for, also when nothing changed.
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

pub fn transform(source: &str, options: &Options) -> Result<Output, Error> {
    let map = options.source_map.then(|| SourceMap { mappings: "AAAA".into() });
    Ok(Output { code: source.into(), map, changed: false, functions: vec![] })
}

pub fn explain(_source: &str, _options: &Options) -> Result<Explanation, Error> {
    Ok(Explanation { functions: vec![], errors: vec![] })
}

/// Parses as [`transform`] does, within the same limits, and calls `then` on a stack that is deep
/// enough to visit the tree. The first byte of `source` is at `BytePos(1)`.
pub fn with_ast<T>(
    source: &str,
    _options: &Options,
    comments: Option<&dyn Comments>,
    then: impl FnOnce(Program) -> T,
) -> Result<T, Error> {
    use swc_common::{BytePos, input::StringInput};
    let input = StringInput::new(source, BytePos(1), BytePos(1 + source.len() as u32));
    Ok(then(
        swc_ecma_parser::Parser::new(Default::default(), input, comments).parse_program().unwrap(),
    ))
}
