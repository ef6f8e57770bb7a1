//! Bytes to text and back: UTF-8, or UTF-16 with a byte order mark.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use tailloop::{
    Diagnostic,
    internal::{Lines, diagnostic},
};

use crate::report::Failure;

/// A file as text. One that is not valid can still be read, to learn that it needs no change.
pub struct Source<'a> {
    name: &'a str,
    /// Those of `text`.
    bytes: &'a [u8],
    encoding: &'static Encoding,
    /// A UTF-8 mark stays in it.
    pub text: Cow<'a, str>,
    /// `text` has U+FFFD in place of some bytes.
    pub is_malformed: bool,
}

impl<'a> Source<'a> {
    pub fn decode(name: &'a str, bytes: &'a [u8]) -> Self {
        let (encoding, mark) = utf16_mark(bytes).unwrap_or((UTF_8, 0));
        let bytes = &bytes[mark..];
        let (text, is_malformed) = encoding.decode_without_bom_handling(bytes);
        Self { name, bytes, encoding, text, is_malformed }
    }

    /// Fails if code that is made of `text` would lose bytes.
    pub fn allow_change(&self) -> Result<(), Failure> {
        if self.is_malformed { Err(self.malformed()) } else { Ok(()) }
    }

    /// In a malformed file, the bytes are the likely cause of a syntax error.
    pub fn failure(&self, diagnostics: Vec<Diagnostic>) -> Failure {
        if self.is_malformed && diagnostics.iter().any(|error| error.code == "syntax") {
            return self.malformed();
        }
        Failure::in_text(self.name, &self.text, diagnostics)
    }

    fn malformed(&self) -> Failure {
        // Decoding without replacement ends at the first bad byte.
        let mut valid = String::with_capacity(self.text.len() + 4);
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let _ = decoder.decode_to_string_without_replacement(self.bytes, &mut valid, true);
        let message = format!("the file is not valid {}", self.encoding.name());
        let location = Lines::new(&self.text).locate(valid.len()..valid.len() + 1);
        let help = "save it as UTF-8, or leave it out with --ignore if it is not code";
        Failure::in_text(
            self.name,
            &self.text,
            vec![diagnostic("encoding", message, location, Some(help))],
        )
    }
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
