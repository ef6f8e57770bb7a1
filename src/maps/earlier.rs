//! Reads the map that an input links to.

use std::error::Error;

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use swc_sourcemap::{DecodedMap, SourceMap};

pub struct EarlierMap(pub(super) SourceMap);

/// The name that `ignoreList` had before the standard, which swc does not read.
#[derive(Default, Deserialize)]
struct OldIgnoreList {
    #[serde(rename = "x_google_ignoreList")]
    sources: Vec<u32>,
}

impl EarlierMap {
    /// Reads the text of a map's file, or a `data:` URL.
    pub fn parse(text: &str) -> Result<Self, Box<dyn Error>> {
        let inline = text.strip_prefix("data:").map(decode_data).transpose()?;
        let json = inline.as_deref().unwrap_or(text).trim_start_matches('\u{feff}');
        let decoded = swc_sourcemap::decode_slice(json.as_bytes())?;
        let debug_id = decoded.debug_id();
        let mut map = match decoded {
            DecodedMap::Regular(map) => map,
            DecodedMap::Index(index) => index.flatten()?,
            DecodedMap::Hermes(map) => SourceMap::clone(&map),
        };
        if map.get_source_count() == 0 {
            return Err("it names no sources".into());
        }
        map.set_debug_id(debug_id);
        for source in serde_json::from_str::<OldIgnoreList>(json).unwrap_or_default().sources {
            map.add_to_ignore_list(source);
        }
        Ok(Self(map))
    }

    /// Renames each source, which `rename` sees with its `sourceRoot`.
    pub fn rename_sources(&mut self, rename: impl Fn(&str) -> String) {
        let sources: Vec<_> = self.0.sources().map(|source| rename(source)).collect();
        self.0.set_source_root(None::<String>);
        for (index, source) in (0..).zip(sources) {
            self.0.set_source(index, source.into());
        }
    }
}

fn decode_data(data: &str) -> Result<String, Box<dyn Error>> {
    let (kind, body) = data.split_once(',').ok_or("the data URL has no comma")?;
    let bytes = if kind.ends_with(";base64") {
        BASE64_STANDARD_NO_PAD.decode(body.trim_end_matches('='))?
    } else {
        percent_decode_str(body).collect()
    };
    Ok(String::from_utf8_lossy(&bytes).into())
}
