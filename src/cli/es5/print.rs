//! Prints the lowered tree, and notes where each token came from.

use swc_common::{BytePos, LineCol, SourceMap, comments::Comments, sync::Lrc};
use swc_ecma_ast::{EsVersion, Program};
use swc_ecma_codegen::{Config, Emitter, text_writer::JsWriter};
use swc_sourcemap::RawToken;

use super::Lowered;
use crate::maps::unmapped;

pub fn print(program: &Program, text: &str, comments: &dyn Comments, source_map: bool) -> Lowered {
    let (mut code, mut marks) = (Vec::new(), Vec::new());
    let files = Lrc::<SourceMap>::default();
    let mut emitter = Emitter {
        cfg: Config::default().with_target(EsVersion::Es5),
        cm: files.clone(),
        comments: Some(comments),
        wr: JsWriter::new(files, "\n", &mut code, source_map.then_some(&mut marks)),
    };
    emitter.emit_program(program).expect("memory takes every write");
    Lowered {
        code: String::from_utf8(code).expect("swc prints UTF-8"),
        tokens: tokens(marks, text),
    }
}

fn tokens(mut marks: Vec<(BytePos, LineCol)>, text: &str) -> Vec<RawToken> {
    // Of the marks at one place, such as the end of a token and the start of the next, the last counts.
    marks.retain(|(from, _)| !from.is_reserved_for_comments());
    marks.reverse();
    marks.dedup_by_key(|(_, to)| *to);
    marks.sort_unstable_by_key(|(from, _)| *from);

    let (mut offset, mut src_line, mut src_col) = (0, 0, 0);
    let token = |(from, to): (BytePos, LineCol)| {
        let Some(passed) = text.get(offset..from.0 as usize - 1) else {
            return unmapped(to.line, to.col);
        };
        for c in passed.chars() {
            offset += c.len_utf8();
            match c {
                '\u{feff}' if offset == c.len_utf8() => {}
                '\r' if text[offset..].starts_with('\n') => {}
                '\n' | '\r' | '\u{2028}' | '\u{2029}' => (src_line, src_col) = (src_line + 1, 0),
                _ => src_col += c.len_utf16() as u32,
            }
        }
        RawToken { src_id: 0, src_line, src_col, ..unmapped(to.line, to.col) }
    };
    let mut tokens: Vec<_> = marks.into_iter().map(token).collect();
    tokens.sort_unstable_by_key(|token| (token.dst_line, token.dst_col));
    tokens
}
