//! Reads any dialect that a file of that name may be written in.

mod lexer;
pub mod limits;

use std::cell::OnceCell;

use swc_common::{BytePos, Span, Spanned, comments::Comments, input::StringInput};
use swc_ecma_ast::{EsVersion, Program};
use swc_ecma_parser::{
    EsSyntax, Lexer, PResult, Parser, Syntax, TsSyntax,
    error::{Error, SyntaxError},
};

use self::{
    lexer::GuardedLexer,
    limits::{Limit, StackBudget},
};
use crate::syntax::Text;

pub enum Fault {
    Syntax(Span, String),
    Past(Limit),
}

pub fn syntax(filename: &str) -> Syntax {
    let extension = filename.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
    match &*extension {
        "ts" | "mts" | "cts" | "tsx" => Syntax::Typescript(TsSyntax {
            tsx: extension == "tsx",
            decorators: true,
            dts: is_declaration_file(filename),
            ..Default::default()
        }),
        _ => Syntax::Es(EsSyntax {
            jsx: true,
            decorators: true,
            decorators_before_export: true,
            export_default_from: true,
            import_attributes: true,
            allow_return_outside_function: true,
            auto_accessors: true,
            explicit_resource_management: true,
            ..Default::default()
        }),
    }
}

/// `a.d.ts`, `a.d.mts`, `a.d.cts` or `a.d.css.ts`.
pub fn is_declaration_file(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    name.ends_with(".d.mts")
        || name.ends_with(".d.cts")
        || name.ends_with(".ts") && name.contains(".d.")
}

/// Parses text whose name is not known, in the first dialect that it fits.
pub fn parse_unnamed(text: Text, stack: StackBudget) -> Option<Program> {
    [".js", ".ts", ".tsx"].into_iter().find_map(|name| parse(text, name, stack, None).ok())
}

pub fn parse(
    text: Text,
    filename: &str,
    stack: StackBudget,
    comments: Option<&dyn Comments>,
) -> Result<Program, Fault> {
    let attempt = |goal: fn(&mut Parser<GuardedLexer>) -> PResult<Program>| {
        let code = text.source.strip_prefix('\u{feff}').unwrap_or(text.source);
        let end = text.position(text.source.len());
        let input = StringInput::new(code, end - BytePos(code.len() as u32), end);
        let lexer = Lexer::new(syntax(filename), EsVersion::latest(), input, comments);
        let passed = OnceCell::new();
        let mut parser = Parser::new_from(GuardedLexer::new(lexer, stack, &passed));

        let parsed = goal(&mut parser);
        if let Some(&limit) = passed.get() {
            return Err(Fault::Past(limit));
        }
        let recovered = parser.take_errors().into_iter().filter(|error| !is_tolerated(error, text));
        let first = recovered.chain(parsed.as_ref().err().cloned()).min_by_key(Spanned::span_lo);
        let fault = |error: Error| Fault::Syntax(error.span(), error.kind().msg().into());
        first.map_or(parsed, Err).map_err(fault)
    };
    match attempt(|parser| parser.parse_program()) {
        // swc gives up its reading as a script at any error, even one that is tolerated here.
        Err(fault @ Fault::Syntax(..)) => {
            attempt(|parser| parser.parse_script().map(Into::into)).or(Err(fault))
        }
        parsed => parsed,
    }
}

/// What swc reports, though Node or tsc accepts it.
fn is_tolerated(error: &Error, text: Text) -> bool {
    match error.kind() {
        // `if (a) function f() {}`
        SyntaxError::DeclNotAllowed => &text.source[text.range(error.span())] == "function",
        kind => matches!(kind, SyntaxError::ReturnNotAllowed),
    }
}
