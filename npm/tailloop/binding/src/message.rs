//! The JSON that crosses the boundary.

use serde::{Deserialize, Serialize};
use tailloop::{Diagnostic, Error, Function, Mode, Options, Output};

/// A frame reads whole lines, and a minified file is one line.
const MOST_FRAMES: usize = 10;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    filename: String,
    mode: Mode,
    source_map: bool,
    map_only_if_changed: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Report {
    Done { changed: bool, mappings: Option<String>, functions: Vec<Function> },
    Failed { diagnostics: Vec<Diagnostic>, frame: String },
}

/// Gives the report, and the code if it changed. The code stays out of the JSON, to save escaping.
pub fn answer(options: &str, source: &str) -> [String; 2] {
    let Request { filename, mode, source_map, map_only_if_changed } =
        serde_json::from_str(options).expect("JavaScript checks the options");
    let options = Options {
        filename: Some(filename),
        mode,
        source_map,
        map_only_if_changed,
        ..Options::default()
    };
    let (report, code) = match tailloop::transform(source, &options) {
        Ok(Output { code, map, changed, functions }) => {
            let mappings = map.map(|map| map.mappings);
            (Report::Done { changed, mappings, functions }, changed.then_some(code))
        }
        Err(Error { filename, diagnostics }) => {
            let framed = diagnostics.iter().take(MOST_FRAMES);
            let frames: Vec<_> = framed.map(|it| it.render(source, &filename, false)).collect();
            (Report::Failed { diagnostics, frame: frames.join("\n\n") }, None)
        }
    };
    [serde_json::to_string(&report).expect("a report is plain data"), code.unwrap_or_default()]
}
