//! The relative URLs by which maps and code name each other.

use std::path::{Component, Path, PathBuf, Prefix};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// What would make a file name mean something else in a URL.
const MEANINGFUL: &[char] = &['%', '#', '?', ':', '\\', '\t', '\r', '\n'];
/// What would end the URL, or the comment or `<script>` around it.
const UNFIT_FOR_COMMENT: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'\'').add(b'`').add(b'*').add(b'<').add(b'>');

/// The way from `folder` to `path`. Spaces and letters stay readable, as other compilers leave them.
pub fn relative(path: &Path, folder: &Path) -> String {
    if let Some(Component::Prefix(drive)) = path.components().next()
        && !folder.starts_with(drive.as_os_str())
    {
        // No relative way leads from one of Windows's drives to another.
        let names: PathBuf = path.components().skip(2).collect();
        return format!("file://{}/{}", drive_url(drive.kind()), escaped(&names));
    }
    escaped(&pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.into()))
}

fn drive_url(drive: Prefix) -> String {
    match drive {
        Prefix::Disk(letter) | Prefix::VerbatimDisk(letter) => format!("/{}:", letter as char),
        Prefix::UNC(server, share) | Prefix::VerbatimUNC(server, share) => {
            escaped(&Path::new(server).join(share))
        }
        Prefix::Verbatim(name) | Prefix::DeviceNS(name) => format!("/{}", escaped(name.as_ref())),
    }
}

/// On Windows, `/C:/a` is `C:/a`.
pub fn as_path(url_path: &str) -> &str {
    let has_drive = cfg!(windows) && url_path.get(2..3) == Some(":");
    url_path.strip_prefix('/').filter(|_| has_drive).unwrap_or(url_path)
}

fn escaped(path: &Path) -> String {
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
    if has_scheme(folder) {
        return format!("{folder}/{url}");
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
