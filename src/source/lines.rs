//! Lines and UTF-16 columns, as JavaScript engines count them.

use std::{cell::OnceCell, ops::Range};

use crate::Location;

/// Indexes the source on first use, which most files never come to.
pub struct Lines<'a> {
    pub source: &'a str,
    index: OnceCell<Index>,
}

struct Index {
    starts: Vec<usize>,
    /// For each character beyond ASCII: its end, and by how much bytes outnumber units up to there.
    surplus: Vec<(usize, usize)>,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, index: OnceCell::new() }
    }

    /// The line and the column of an offset, both counted from 0.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let Index { starts, surplus } = self.index.get_or_init(|| Index::of(self.source));
        let line = starts.partition_point(|&start| start <= offset).saturating_sub(1);
        let units = |offset| {
            let before = surplus.partition_point(|&(end, _)| end <= offset);
            offset - surplus[..before].last().map_or(0, |&(_, surplus)| surplus)
        };
        (line, units(offset).saturating_sub(units(starts[line])))
    }

    pub fn locate(&self, bytes: Range<usize>) -> Location {
        let start = self.source.floor_char_boundary(bytes.start);
        let end = self.source.ceil_char_boundary(bytes.end).max(start);
        let (line, column) = self.position(start);
        Location { line: line as u32 + 1, column: column as u32 + 1, bytes: start..end }
    }
}

impl Index {
    fn of(source: &str) -> Self {
        let bytes = source.as_bytes();
        let mut starts = vec![if source.starts_with('\u{feff}') { 3 } else { 0 }];
        for at in memchr::memchr3_iter(b'\n', b'\r', 0xe2, bytes) {
            starts.extend(line_break(&bytes[at..]).map(|length| at + length));
        }
        starts.dedup();

        let (mut surplus, mut total) = (Vec::new(), 0);
        let blocks = bytes.chunks(64).enumerate().filter(|(_, block)| !block.is_ascii());
        for (at, &byte) in blocks.flat_map(|(index, block)| (index * 64..).zip(block)) {
            let (length, units) = match byte {
                0xf0.. => (4, 2),
                0xe0.. => (3, 1),
                0xc0.. => (2, 1),
                _ => continue,
            };
            total += length - units;
            surplus.push((at + length, total));
        }
        Self { starts, surplus }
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
