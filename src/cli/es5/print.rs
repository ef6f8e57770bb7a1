//! Prints the lowered tree, and notes where each token came from.

use swc_common::{BytePos, LineCol, SourceMap, comments::Comments, sync::Lrc};
use swc_ecma_ast::{EsVersion, Program};
use swc_ecma_codegen::{Config, Emitter, text_writer::JsWriter};
use swc_sourcemap::RawToken;
use tailloop::internal::{Lines, unmapped};

pub struct Lowered {
    pub code: String,
    /// From `code` to the text that was lowered. Empty unless the options ask for a map.
    pub tokens: Vec<RawToken>,
}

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

    let lines = Lines::new(text);
    let token = |(from, to): (BytePos, LineCol)| {
        let token = unmapped(to.line, to.col);
        match (from.0 as usize).checked_sub(1).filter(|&offset| text.is_char_boundary(offset)) {
            Some(offset) => {
                let (line, column) = lines.position(offset);
                RawToken { src_id: 0, src_line: line as u32, src_col: column as u32, ..token }
            }
            None => token,
        }
    };
    marks.into_iter().rev().map(token).collect()
}
