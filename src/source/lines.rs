//! Lines and UTF-16 columns, as JavaScript engines count them.

use std::{cell::OnceCell, ops::Range};

use crate::report::Location;

const BLOCK: usize = 128;

/// Indexes the source on first use, which most files never come to.
pub struct Lines<'a> {
    pub source: &'a str,
    /// The position at the start of each block.
    index: OnceCell<Vec<(usize, usize)>>,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, index: OnceCell::new() }
    }

    /// The line and the column of an offset, both counted from 0.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let index = self.index.get_or_init(|| {
            let ends = (BLOCK..=self.source.len()).step_by(BLOCK);
            let positions = ends.scan((0, 0), |position, end| {
                *position = self.advance(*position, end - BLOCK..end);
                Some(*position)
            });
            [(0, 0)].into_iter().chain(positions).collect()
        });
        self.advance(index[offset / BLOCK], offset - offset % BLOCK..offset)
    }

    /// Moves a position over at most a block.
    fn advance(
        &self,
        (mut line, mut column): (usize, usize),
        range: Range<usize>,
    ) -> (usize, usize) {
        let all = self.source.as_bytes();
        let bytes = &all[range.clone()];
        // The usual case, in loops that the compiler can vectorise.
        if bytes.iter().fold(true, |is_plain, &byte| is_plain & byte.is_ascii() & (byte != b'\r')) {
            let breaks = bytes.iter().fold(0_u8, |breaks, &byte| breaks + u8::from(byte == b'\n'));
            let last_line = memchr::memrchr(b'\n', bytes).map(|end| bytes.len() - end - 1);
            return (line + usize::from(breaks), last_line.unwrap_or(column + bytes.len()));
        }
        for at in range {
            match line_break(&all[at..]) {
                // The `\n` of `\r\n` is still to come.
                Some(2) => {}
                Some(_) => (line, column) = (line + 1, 0),
                None if at == 0 && self.source.starts_with('\u{feff}') => {}
                None => column += utf16_units(all[at]),
            }
        }
        (line, column)
    }

    pub fn locate(&self, bytes: Range<usize>) -> Location {
        let start = self.source.floor_char_boundary(bytes.start);
        let end = self.source.ceil_char_boundary(bytes.end).max(start);
        let (line, column) = self.position(start);
        Location { line: line as u32 + 1, column: column as u32 + 1, bytes: start..end }
    }
}

/// The length of the character that this byte starts, if it starts one.
#[inline]
pub fn utf16_units(byte: u8) -> usize {
    match byte {
        0x80..0xc0 => 0,
        0xf0.. => 2,
        _ => 1,
    }
}

/// The length of the line break that `bytes` starts with.
#[inline]
pub fn line_break(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\r', b'\n', ..] => Some(2),
        [b'\n' | b'\r', ..] => Some(1),
        [0xe2, 0x80, 0xa8 | 0xa9, ..] => Some(3),
        _ => None,
    }
}
