//! Follows one map through another.

use serde::Serialize;
use serde_json::json;
use swc_sourcemap::{RawToken, SourceMap};

use super::earlier::EarlierMap;

/// Leads from the output to the text of one input.
pub enum Mappings {
    /// As the library gave them. They are decoded only to be composed.
    Encoded(String),
    Decoded(Vec<RawToken>),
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
}

impl Mappings {
    /// Adds a later step, whose `tokens` lead to the output so far.
    pub fn then(self, tokens: &[RawToken]) -> Self {
        Self::Decoded(trace(tokens.iter().copied(), &self.into_map("", "")))
    }

    /// The JSON of a map that continues to the sources of `earlier`, the input's own map.
    pub fn through(self, EarlierMap(earlier): EarlierMap, file: Option<&str>) -> Vec<u8> {
        let tokens = trace(self.into_tokens(), &earlier);
        let contents = earlier.source_contents().map(|contents| contents.cloned()).collect();
        let (names, sources) =
            (earlier.names().cloned().collect(), earlier.sources().cloned().collect());
        let mut map = SourceMap::new(None, tokens, names, sources, Some(contents));
        for &source in earlier.ignore_list() {
            map.add_to_ignore_list(source);
        }
        let json = to_json(map, file);
        // The code keeps its `debugId` comment. swc would write the key as `debug_id`.
        match earlier.get_debug_id() {
            Some(id) => with_field(json, "debugId", &id.to_string()),
            None => json,
        }
    }

    /// The JSON of a map that ends at the input, whose URL is `source`.
    pub fn ending_at(self, source: &str, text: &str, file: Option<&str>) -> Vec<u8> {
        let Self::Encoded(mappings) = &self else {
            return to_json(self.into_map(source, text), file);
        };
        let (sources, sources_content) = ([source], [text]);
        let map = OneSource { version: 3, file, sources, sources_content, names: [] };
        let mut json = Vec::with_capacity(text.len() + text.len() / 8 + mappings.len());
        serde_json::to_writer(&mut json, &map).expect("a map is plain data");
        with_field(json, "mappings", mappings)
    }

    fn into_map(self, source: &str, text: &str) -> SourceMap {
        let (sources, contents) =
            (vec![source.to_owned().into()], vec![Some(text.to_owned().into())]);
        SourceMap::new(None, self.into_tokens(), vec![], sources, Some(contents))
    }

    fn into_tokens(self) -> Vec<RawToken> {
        match self {
            Self::Decoded(tokens) => tokens,
            Self::Encoded(mappings) => {
                let json =
                    json!({ "version": 3, "sources": [""], "mappings": mappings }).to_string();
                let map = SourceMap::from_slice(json.as_bytes())
                    .expect("the library's mappings are valid");
                map.tokens().map(|token| token.get_raw_token()).collect()
            }
        }
    }
}

fn to_json(mut map: SourceMap, file: Option<&str>) -> Vec<u8> {
    let mut json = Vec::new();
    map.set_file(file.map(str::to_owned));
    map.to_writer(&mut json).expect("a map is plain data");
    json
}

/// Adds a string that has nothing to escape, and so need not be searched for that.
fn with_field(mut object: Vec<u8>, key: &str, value: &str) -> Vec<u8> {
    object.pop();
    for part in [",\"", key, "\":\"", value, "\"}"] {
        object.extend_from_slice(part.as_bytes());
    }
    object
}

/// A token that says "from here on, no source".
pub fn unmapped(dst_line: u32, dst_col: u32) -> RawToken {
    let none = u32::MAX;
    RawToken {
        dst_line,
        dst_col,
        src_line: none,
        src_col: none,
        src_id: none,
        name_id: none,
        is_range: false,
    }
}

fn trace(tokens: impl IntoIterator<Item = RawToken>, earlier: &SourceMap) -> Vec<RawToken> {
    let follow = |RawToken { dst_line, dst_col, src_line, src_col, .. }| {
        // A lookup would run back into an earlier line, which says nothing about this one.
        match earlier
            .lookup_token(src_line, src_col)
            .filter(|found| found.get_dst_line() == src_line)
        {
            Some(found) => {
                let (src_line, src_col) = found.get_src();
                RawToken {
                    dst_line,
                    dst_col,
                    src_line,
                    src_col,
                    is_range: false,
                    ..found.get_raw_token()
                }
            }
            None => unmapped(dst_line, dst_col),
        }
    };
    let mut traced: Vec<_> = tokens.into_iter().map(follow).collect();
    traced.dedup_by_key(|token| (token.dst_line, token.src_id, token.src_line, token.src_col));
    traced
}
