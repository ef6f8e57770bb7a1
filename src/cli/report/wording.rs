//! Counts, paths and the user's text, as messages show them.

use std::{borrow::Cow, path::Path};

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `./a.js` is shown as `a.js`.
pub fn shown(path: &Path) -> String {
    let short = path.strip_prefix(".").ok().filter(|rest| *rest != Path::new(""));
    short.unwrap_or(path).to_string_lossy().into_owned()
}

/// Keeps a user's text from driving the terminal or faking a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let escape =
        |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// JSON escapes only the control characters below the space.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}' => escaped += &format!("\\u{:04x}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}
