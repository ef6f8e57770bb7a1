//! Follows one map through another.

use serde_json::json;
use swc_sourcemap::{RawToken, SourceMap};

/// Leads from the output to the text of one input.
pub enum Mappings {
    /// As the library gave them. They are decoded only to be composed.
    Encoded(String),
    Decoded(Vec<RawToken>),
}

impl Mappings {
    /// Adds a later step, whose `tokens` lead to the output so far.
    pub fn then(self, tokens: &[RawToken]) -> Self {
        Self::Decoded(trace(tokens.iter().copied(), &self.into_map(String::new(), "")))
    }

    /// Continues to the sources of `earlier`, the input's own map.
    pub fn through(self, earlier: SourceMap) -> SourceMap {
        let tokens = trace(self.into_tokens(), &earlier);
        let contents = earlier.source_contents().map(|contents| contents.cloned()).collect();
        let (names, sources) =
            (earlier.names().cloned().collect(), earlier.sources().cloned().collect());
        let mut map = SourceMap::new(None, tokens, names, sources, Some(contents));
        earlier.ignore_list().for_each(|&source| map.add_to_ignore_list(source));
        map
    }

    pub fn into_map(self, source: String, text: &str) -> SourceMap {
        let contents = vec![Some(text.to_owned().into())];
        SourceMap::new(None, self.into_tokens(), vec![], vec![source.into()], Some(contents))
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
