//! Source map mappings for spliced text. Engines do not add the distance from the nearest mapping,
//! so copied text gets one at the start of every token.

use super::splice::{Segment, Spliced};
use crate::source::lines::{Lines, line_break, utf16_units};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Word,
    Blank,
    Punctuation,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Punctuation; 256];
    let mut byte = 0;
    while byte < 256 {
        match byte as u8 {
            b' ' | b'\t' => classes[byte] = Class::Blank,
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | 0x80.. => {
                classes[byte] = Class::Word
            }
            _ => {}
        }
        byte += 1;
    }
    classes
};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub fn mappings(Spliced { code, segments }: &Spliced, lines: &Lines) -> String {
    let mut encoder = Encoder { out: Vec::with_capacity(code.len() * 2), ..Encoder::default() };
    let bom = if code.starts_with('\u{feff}') { 3 } else { 0 };
    let ends = segments.iter().skip(1).map(|next| next.start).chain([code.len()]);
    for (&Segment { start, origin, is_copy }, end) in segments.iter().zip(ends) {
        let (line, column) = lines.position(origin);
        encoder.segment(&code.as_bytes()[start.max(bom)..end], line as i64, column as i64, is_copy);
    }
    String::from_utf8(encoder.out).expect("mappings are ASCII")
}

#[derive(Default)]
struct Encoder {
    out: Vec<u8>,
    /// The column that the output has reached.
    column: i64,
    /// The last mapping: its column in the output, if on this line, and its place in the source.
    last_column: Option<i64>,
    last_origin: (i64, i64),
}

impl Encoder {
    fn segment(&mut self, text: &[u8], mut line: i64, column: i64, is_copy: bool) {
        let mut shift = column - self.column;
        let mut previous = Class::Blank;
        let mut is_mapped = false;
        let mut at = 0;
        while let Some(&byte) = text.get(at) {
            let class = CLASSES[usize::from(byte)];
            if matches!(byte, b'\n' | b'\r' | 0xe2)
                && let Some(length) = line_break(&text[at..])
            {
                self.out.push(b';');
                (self.column, self.last_column, previous) = (0, None, Class::Blank);
                (line, shift, at) = (line + i64::from(is_copy), 0, at + length);
                continue;
            }
            let starts_token =
                class == Class::Punctuation || (class == Class::Word && previous != class);
            if starts_token && (is_copy || !is_mapped) {
                self.map(line, if is_copy { self.column + shift } else { column });
                is_mapped = true;
            }
            self.column += utf16_units(byte) as i64;
            (previous, at) = (class, at + 1);
            if class != Class::Punctuation {
                let is_same = |byte: &&u8| byte.is_ascii() && CLASSES[usize::from(**byte)] == class;
                let run = text[at..].iter().take_while(is_same).count();
                (self.column, at) = (self.column + run as i64, at + run);
            }
        }
    }

    #[inline]
    fn map(&mut self, line: i64, column: i64) {
        let step = self.column - self.last_column.unwrap_or(0);
        let (lines, columns) = (line - self.last_origin.0, column - self.last_origin.1);
        if self.last_column.is_some() && lines == 0 && columns == step && step < 16 {
            // Nearly every mapping: the next token of a copied line.
            let digit = DIGITS[step as usize * 2];
            self.out.extend_from_slice(&[b',', digit, b'A', b'A', digit]);
        } else {
            self.out.extend(self.last_column.map(|_| b','));
            for value in [step, 0, lines, columns] {
                self.vlq(value);
            }
        }
        (self.last_column, self.last_origin) = (Some(self.column), (line, column));
    }

    #[inline]
    fn vlq(&mut self, value: i64) {
        let mut rest = value.unsigned_abs() << 1 | u64::from(value < 0);
        while rest >= 32 {
            self.out.push(DIGITS[rest as usize & 31 | 32]);
            rest >>= 5;
        }
        self.out.push(DIGITS[rest as usize]);
    }
}
