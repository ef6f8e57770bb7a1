//! Bytes to text and back: UTF-8, or UTF-16 with a byte order mark.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use tailloop::{Diagnostic, internal::Lines};

use crate::report::Failure;

/// A UTF-8 mark stays in the text, which is then the file byte for byte.
pub fn decode<'a>(bytes: &'a [u8], name: &str) -> Result<Cow<'a, str>, Failure> {
    let (encoding, mark) = utf16_mark(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    encoding
        .decode_without_bom_handling_and_without_replacement(bytes)
        .ok_or_else(|| malformed(encoding, bytes, name))
}

/// Encodes `text` as `original` was.
pub fn encode_like(original: &[u8], text: String) -> Vec<u8> {
    let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match utf16_mark(original) {
        Some((encoding, _)) if encoding == UTF_16LE => units.flat_map(u16::to_le_bytes).collect(),
        Some(_) => units.flat_map(u16::to_be_bytes).collect(),
        None => text.into_bytes(),
    }
}

fn utf16_mark(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    Encoding::for_bom(bytes).filter(|(encoding, _)| [UTF_16LE, UTF_16BE].contains(encoding))
}

fn malformed(encoding: &'static Encoding, bytes: &[u8], name: &str) -> Failure {
    let mut text = String::with_capacity(bytes.len() * 2 + 4);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (_, read) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let start = text.len();
    text.push(char::REPLACEMENT_CHARACTER);
    let location = Lines::new(&text).locate(start..text.len());
    let context = &bytes[read..bytes.len().min(read + 80)];
    text += &encoding.decode_without_bom_handling(context).0;

    let diagnostic = Diagnostic {
        code: "encoding",
        message: format!("the file is not valid {}", encoding.name()),
        location,
        cause: None,
        help: Some("save it as UTF-8, or leave it out with --ignore if it is not code".into()),
    };
    Failure::in_text(name, &text, vec![diagnostic])
}
