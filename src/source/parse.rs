//! Reads any dialect that a file of that name may be written in.

use std::cell::Cell;

use swc_common::{BytePos, Span, Spanned, comments::Comments, input::StringInput};
use swc_ecma_ast::{EsVersion, Program};
use swc_ecma_parser::{
    EsSyntax, Lexer, PResult, Parser, Syntax, TsSyntax,
    error::{Error, SyntaxError},
};

use super::{lexer::GuardedLexer, limits::MAX_SOURCE_BYTES, lines::Lines};
use crate::{Diagnostic, syntax::Text};

pub enum Fault {
    Syntax(Span, String),
    TooDeep(Span),
    TooLarge,
}

pub fn syntax(filename: &str) -> Syntax {
    let filename = filename.to_ascii_lowercase();
    let (stem, extension) = filename.rsplit_once('.').unwrap_or_default();
    match extension {
        "ts" | "mts" | "cts" | "tsx" => Syntax::Typescript(TsSyntax {
            tsx: extension == "tsx",
            decorators: true,
            dts: stem
                .rsplit(['/', '\\'])
                .next()
                .is_some_and(|s| s.ends_with(".d") || s.contains(".d.")),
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

pub fn parse(
    text: Text,
    filename: &str,
    comments: Option<&dyn Comments>,
) -> Result<Program, Fault> {
    let attempt = |goal: fn(&mut Parser<GuardedLexer>) -> PResult<Program>| {
        let code = text.source.strip_prefix('\u{feff}').unwrap_or(text.source);
        let end = text.position(text.source.len());
        let input = StringInput::new(code, end - BytePos(code.len() as u32), end);
        let lexer = Lexer::new(syntax(filename), EsVersion::latest(), input, comments);
        let overflow = Cell::default();
        let mut parser = Parser::new_from(GuardedLexer::new(lexer, &overflow));

        let parsed = goal(&mut parser);
        if let Some(span) = overflow.get() {
            return Err(Fault::TooDeep(span));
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

impl Fault {
    pub fn diagnostic(self, text: Text, lines: &Lines) -> Diagnostic {
        let (code, message, span, help) = match self {
            Self::Syntax(span, message) => ("syntax", message, span, None),
            Self::TooDeep(span) => {
                let help = "the limits are 5,000 levels of nesting or `else if`, and chains of 100,000 operators";
                (
                    "too-deep",
                    "the code is nested too deeply".into(),
                    span.shrink_to_lo(),
                    Some(help),
                )
            }
            Self::TooLarge => {
                let message = format!("the file is larger than {} MiB", MAX_SOURCE_BYTES >> 20);
                ("too-large", message, Span::default(), None)
            }
        };
        let location = lines.locate(text.range(span));
        Diagnostic { code, message, location, cause: None, help: help.map(String::from) }
    }
}
