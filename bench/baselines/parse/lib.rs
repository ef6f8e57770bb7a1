//! Parses JavaScript with the options that src/source/parse.rs gives it.

use swc_common::{BytePos, input::StringInput};
use swc_ecma_ast::{EsVersion, Program};
use swc_ecma_parser::{EsSyntax, Lexer, Parser, Syntax};

pub fn parse(source: &str) -> Program {
    let syntax = Syntax::Es(EsSyntax {
        jsx: true,
        decorators: true,
        decorators_before_export: true,
        export_default_from: true,
        import_attributes: true,
        allow_return_outside_function: true,
        auto_accessors: true,
        explicit_resource_management: true,
        ..Default::default()
    });
    let input = StringInput::new(source, BytePos(1), BytePos(1 + source.len() as u32));
    // Opaque, or the compiler would leave out the TypeScript parser, as no real tool can.
    let lexer = Lexer::new(std::hint::black_box(syntax), EsVersion::latest(), input, None);
    Parser::new_from(lexer).parse_program().expect("the input is JavaScript")
}
