//! Source maps: the JSON around the library's mappings, traced back through earlier maps.

mod compose;
mod input;
mod reference;
mod url;

use std::{
    env,
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};
pub use compose::{Mappings, unmapped};
pub use reference::Reference;
use serde::Serialize;

use crate::plan::{Job, Place, Resolver};

pub struct Map {
    pub json: Vec<u8>,
    /// Why the input's own map was of no use.
    pub warning: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OneSource<'a> {
    version: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    sources: [&'a str; 1],
    sources_content: [&'a str; 1],
    names: [&'a str; 0],
    mappings: &'a str,
}

impl Map {
    /// `mappings` lead from the job's output to `text`, its input.
    pub fn new(job: &Job, text: &str, mappings: Mappings) -> Self {
        let source = match job.input.file() {
            Some(place) => place.real.clone(),
            None => Resolver::default().in_real_folder(job.name.as_ref()),
        };
        let folder = home(job.map.as_ref().or(job.output.as_ref()));
        let file = job.output.as_ref().and_then(|output| output.path.file_name()?.to_str());

        let earlier =
            Reference::find(text).map(|found| input::load(found.url(text), &source, &folder));
        let (earlier, warning) = match earlier.transpose() {
            Ok(earlier) => (earlier, None),
            Err(cause) => {
                (None, Some(format!("{}: its own source map is ignored: {cause}", job.name)))
            }
        };
        let source = url::relative(&source, &folder);
        let mut json = Vec::new();
        let mut map = match (mappings, earlier) {
            (Mappings::Encoded(mappings), None) => {
                let (sources, sources_content, mappings) = ([&*source], [text], &mappings);
                json.reserve(text.len() + text.len() / 8 + mappings.len());
                let map =
                    OneSource { version: 3, file, sources, sources_content, names: [], mappings };
                serde_json::to_writer(&mut json, &map).expect("a map is plain data");
                return Self { json, warning };
            }
            (mappings, None) => mappings.into_map(source, text),
            (mappings, Some(earlier)) => mappings.through(earlier),
        };
        map.set_file(file.map(str::to_owned));
        map.to_writer(&mut json).expect("a map is plain data");
        Self { json, warning }
    }

    /// Ends `code` with the comment that leads to this map, or holds it.
    pub fn link(&self, job: &Job, code: &mut String) {
        let crlf = code.find('\n').is_some_and(|end| code[..end].ends_with('\r'));
        let newline = if crlf { "\r\n" } else { "\n" };
        if !code.is_empty() && !code.ends_with('\n') {
            code.push_str(newline);
        }
        code.push_str("//# sourceMappingURL=");
        if let Some(map) = &job.map {
            code.extend(url::for_comment(&url::relative(&map.real, &home(job.output.as_ref()))));
        } else {
            code.push_str("data:application/json;charset=utf-8;base64,");
            BASE64_STANDARD.encode_string(&self.json, code);
        }
        code.push_str(newline);
    }
}

/// The folder from which URLs in a file count. For standard output it is the working folder.
fn home(place: Option<&Place>) -> PathBuf {
    match place.and_then(|place| place.real.parent()) {
        Some(folder) => Path::to_owned(folder),
        None => env::current_dir().and_then(|folder| folder.canonicalize()).unwrap_or_default(),
    }
}
