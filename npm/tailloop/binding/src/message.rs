//! The JSON that crosses the boundary.

use std::hint::black_box;

use serde::{Deserialize, Serialize};
use tailloop::{
    Diagnostic, Error, Explanation, Function, Mode, Options, Output,
    internal::{
        Detail, EarlierMap, Lines, MapLink, Mappings, MarkerSite, Tuning, frames, marker_sites,
        seems_marked, stack_for,
    },
};

/// What JavaScript wants to know about a text.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Question {
    Analyse(Settings),
    /// For a thread whose own stack is as large: the module has a second one, in its memory.
    AnalyseOnLargeStack(Settings),
    SeemsMarked,
    LocateEnd,
    MapLink,
    /// The text is a linked map, through which these mappings are to lead.
    Compose(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    wants: Wanted,
    filename: String,
    mode: Mode,
    source_map: bool,
    map_only_if_changed: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Wanted {
    Code,
    Functions,
    Explanation,
    MarkerSites,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Report {
    Code { changed: bool, mappings: Option<String> },
    Functions { functions: Vec<Function> },
    Explanation(Explanation),
    MarkerSites(Vec<MarkerSite>),
    Failed { diagnostics: Vec<Diagnostic>, frame: String },
}

/// Gives the JSON of the answer, and the code if it changed. The code stays apart, to save escaping.
pub fn answer(question: &str, text: &str) -> [String; 2] {
    let json = match serde_json::from_str(question).expect("JavaScript checks the options") {
        Question::Analyse(settings) => return analyse(settings, text, false),
        Question::AnalyseOnLargeStack(settings) => return on_large_stack(settings, text),
        Question::SeemsMarked => to_json(seems_marked(text).is_some()),
        Question::LocateEnd => to_json(Lines::new(text).locate(text.len()..text.len())),
        Question::MapLink => to_json(MapLink::find(text).map(|link| link.url(text))),
        Question::Compose(mappings) => compose(mappings, text),
    };
    [json, String::new()]
}

/// Large and rare. Inlined, the engine would optimise it along with every other answer.
#[inline(never)]
fn compose(mappings: String, earlier: &str) -> String {
    let Ok(earlier) = EarlierMap::parse(earlier) else { return to_json(()) };
    String::from_utf8(Mappings::Encoded(mappings).through(earlier, None)).expect("JSON is UTF-8")
}

impl Settings {
    fn options(self, leaks_tree: bool) -> Options {
        let options = Options::default().filename(self.filename).mode(self.mode);
        let detail = if self.wants == Wanted::Code { Detail::Loops } else { Detail::Calls };
        Tuning { maps_only_changes: self.map_only_if_changed, detail, leaks_tree }
            .of(options.source_map(self.source_map))
    }
}

/// The instance ends with this answer.
fn on_large_stack(settings: Settings, source: &str) -> [String; 2] {
    stacker::grow(stack_for(source.len()), || {
        // Each time a memory this large grows, V8 collects garbage and scans the whole deep stack.
        // So it grows once, by about what the densest tree takes.
        let mut room = Vec::<u8>::new();
        let _ = room.try_reserve_exact(source.len().saturating_mul(128).min(1 << 30));
        drop(black_box(room));
        analyse(settings, source, true)
    })
}

fn analyse(settings: Settings, source: &str, leaks_tree: bool) -> [String; 2] {
    let (wants, options) = (settings.wants, settings.options(leaks_tree));
    let result = match wants {
        Wanted::Code => {
            tailloop::transform(source, &options).map(|Output { code, map, changed, .. }| {
                let mappings = map.map(|map| map.mappings);
                (Report::Code { changed, mappings }, changed.then_some(code))
            })
        }
        Wanted::Functions => tailloop::transform(source, &options)
            .map(|Output { functions, .. }| (Report::Functions { functions }, None)),
        Wanted::MarkerSites => {
            marker_sites(source, &options).map(|it| (Report::MarkerSites(it), None))
        }
        Wanted::Explanation => {
            tailloop::explain(source, &options).map(|it| (Report::Explanation(it), None))
        }
    };
    let (report, code) = match result {
        Ok(answer) => answer,
        Err(Error { filename, diagnostics, .. }) => {
            let frame = frames(&diagnostics, source, &filename, false).join("\n\n");
            (Report::Failed { diagnostics, frame }, None)
        }
    };
    [to_json(report), code.unwrap_or_default()]
}

fn to_json(answer: impl Serialize) -> String {
    serde_json::to_string(&answer).expect("an answer is plain data")
}
