//! Source maps: where an output's map lies, and what it calls its sources.

mod input;
mod url;

use std::{
    env,
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use tailloop::internal::{MapLink, Mappings};

use crate::{
    files::{Place, Resolver},
    plan::Job,
};

pub struct Map {
    pub json: Vec<u8>,
    /// Why the input's own map was of no use.
    pub warning: Option<String>,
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
            MapLink::find(text).map(|found| input::load(found.url(text), &source, &folder));
        let warning = match earlier {
            Some(Ok(earlier)) => {
                return Self { json: mappings.through(earlier, file), warning: None };
            }
            Some(Err(cause)) => {
                Some(format!("{}: its own source map is ignored: {cause}", job.name))
            }
            None => None,
        };
        Self { json: mappings.ending_at(&url::relative(&source, &folder), text, file), warning }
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
