//! Prints generated nodes with swc's code generator, around holes for the user's code.
//!
//! The user's code is never printed, only copied, so it keeps its comments, types and layout.
//! `{ _x = a % b; … }` becomes the lines `{`, `_x = ▢;` and so on, where ▢ is a range of the source.

use std::ops::Range;

use swc_common::{BytePos, SourceMap, sync::Lrc};
use swc_ecma_ast::EsVersion;
use swc_ecma_codegen::{Config, Emitter, Node, text_writer::JsWriter};
use swc_ecma_visit::VisitMutWith;

use super::holes::Holes;
use crate::syntax::Text;

#[derive(Clone)]
pub enum Piece {
    /// The start of a line, at this depth. Each line starts a statement or ends a block.
    Line(usize),
    Fixed(&'static str),
    /// A range of the generated text.
    Text(Range<usize>),
    /// The same for a parameter's name, and where it was declared.
    Name(Range<usize>, BytePos),
    Source(Range<usize>),
    /// Whole statements, and the comments around them.
    Moved(Range<usize>),
}

impl Piece {
    pub fn hole(&self) -> Option<&Range<usize>> {
        match self {
            Self::Source(range) | Self::Moved(range) => Some(range),
            _ => None,
        }
    }
}

pub trait Printable<'a>: Node + VisitMutWith<Holes<'a>> {}

impl<'a, N: Node + VisitMutWith<Holes<'a>>> Printable<'a> for N {}

pub struct Printer<'a> {
    holes: Holes<'a>,
    no_files: Lrc<SourceMap>,
}

impl<'a> Printer<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self {
            holes: Holes { text, pieces: Vec::new(), code: Vec::new() },
            no_files: Lrc::default(),
        }
    }

    /// The text that the pieces refer to.
    pub fn generated(&self) -> &[u8] {
        &self.holes.code
    }

    /// Prints `node`, and leaves it hollow. The first piece is a `Line`.
    pub fn print(&mut self, node: &mut impl Printable<'a>) -> Vec<Piece> {
        self.holes.pieces.clear();
        node.visit_mut_children_with(&mut self.holes);
        let printed = emit(node, &self.no_files, &mut self.holes.code);
        self.lines(printed)
    }

    /// swc breaks lines in arrays, objects and small helper functions too. Those are joined again.
    fn lines(&self, printed: Range<usize>) -> Vec<Piece> {
        let mut pieces = Vec::with_capacity(printed.len() / 6);
        // For each open bracket at the end of a line, whether it is a block's.
        let mut open = Vec::new();
        let (mut depth, mut start, mut previous) = (0, printed.start, &b""[..]);
        for line in self.generated()[printed].trim_ascii_end().split(|&byte| byte == b'\n') {
            let is_joined = open.last() == Some(&false);
            if matches!(line, [b'}' | b']', ..]) && open.pop() == Some(true) {
                depth -= 1;
            }
            if !is_joined {
                pieces.push(Piece::Line(depth));
            } else if !previous.ends_with(b"[") && !line.starts_with(b"]") {
                pieces.push(Piece::Fixed(" "));
            }
            self.split(line, start, &mut pieces);
            if let [before @ .., bracket @ (b'{' | b'[')] = line {
                let is_element = is_joined && before.is_empty();
                let is_block =
                    *bracket == b'{' && !is_element && opens_block(before.trim_ascii_end());
                open.push(is_block);
                depth += usize::from(is_block);
            }
            (start, previous) = (start + line.len() + 1, line);
        }
        pieces
    }

    /// Splits a line, which is at `offset`, at its holes and where swc writes `while(a){` or `()=>a`.
    fn split(&self, line: &[u8], offset: usize, pieces: &mut Vec<Piece>) {
        let (mut start, mut at) = (0, 0);
        while let Some(&byte) = line.get(at) {
            let is_crowded = match (byte, &line[start..at]) {
                (b'(', before) if before.ends_with(b"while") || before.ends_with(b"function") => {
                    true
                }
                (b'{' | b'=', [.., b')']) => true,
                (_, before) => before.ends_with(b"=>") && byte != b' ',
            };
            if is_crowded || byte == b'@' {
                pieces.extend((start < at).then(|| Piece::Text(offset + start..offset + at)));
                pieces.extend(is_crowded.then_some(Piece::Fixed(" ")));
                start = at;
            }
            if byte == b'@' {
                let digits = line[at + 1..].iter().take_while(|digit| digit.is_ascii_digit());
                let index =
                    digits.clone().fold(0, |index, digit| index * 10 + usize::from(digit - b'0'));
                let hole = &self.holes.pieces[index];
                pieces.push(hole.clone());
                // Statements bring their own semicolons.
                at += digits.count() + 1 + usize::from(matches!(hole, Piece::Moved(_)));
                start = at + 1;
            }
            at += 1;
        }
        pieces
            .extend((start < line.len()).then(|| Piece::Text(offset + start..offset + line.len())));
    }
}

/// Whether a brace after `before` opens statements that deserve their own lines.
fn opens_block(before: &[u8]) -> bool {
    let is_object = matches!(before, [.., b'(' | b'=' | b',' | b':'] | b"let" | b"const" | b"var");
    !is_object && !before.windows(10).any(|word| word == b"(function(")
}

/// Adds the code for `node` to `code`, and says where it is.
pub fn emit(node: &impl Node, no_files: &Lrc<SourceMap>, code: &mut Vec<u8>) -> Range<usize> {
    let start = code.len();
    let mut wr = JsWriter::new(no_files.clone(), "\n", &mut *code, None);
    wr.set_indent_str("");
    let cfg = Config::default().with_target(EsVersion::latest());
    let mut emitter = Emitter { cfg, cm: no_files.clone(), comments: None, wr };
    node.emit_with(&mut emitter).expect("a vector takes any write");
    start..code.len()
}
