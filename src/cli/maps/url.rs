//! The relative URLs by which maps and code name each other.

use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// What would make a file name mean something else in a URL.
const MEANINGFUL: &[char] = &['%', '#', '?', ':', '\\', '\t', '\r', '\n'];
/// What would end the URL, or the comment or `<script>` around it.
const UNFIT_FOR_COMMENT: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'\'').add(b'`').add(b'*').add(b'<').add(b'>');

/// The way from `folder` to `path`. Spaces and letters stay readable, as other compilers leave them.
pub fn relative(path: &Path, folder: &Path) -> String {
    let path = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.into());
    let escape = |c| if MEANINGFUL.contains(&c) { format!("%{:02X}", c as u8) } else { c.into() };
    let segments = path.iter().map(|name| name.to_string_lossy().chars().map(escape).collect());
    segments.collect::<Vec<String>>().join("/")
}

pub fn for_comment(url: &str) -> impl Iterator<Item = &str> {
    utf8_percent_encode(url, UNFIT_FOR_COMMENT)
}

/// Resolves `url` against `folder`, itself a relative URL.
pub fn join(folder: &str, url: &str) -> String {
    if url.starts_with('/') || has_scheme(url) {
        return url.into();
    }
    let mut segments = Vec::new();
    for segment in folder.split('/').chain(url.split('/')) {
        match segment {
            "" | "." => {}
            ".." if segments.last().is_some_and(|last| *last != "..") => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    segments.join("/")
}

pub fn has_scheme(url: &str) -> bool {
    url.split_once(':').is_some_and(|(scheme, _)| !scheme.contains('/'))
}
