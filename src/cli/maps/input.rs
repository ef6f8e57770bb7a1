//! Loads the map that an input brings along.

use std::{error::Error, path::Path};

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use percent_encoding::percent_decode_str;
use swc_sourcemap::{DecodedMap, SourceMap};

use super::url;
use crate::files;

/// Loads the map at `address`, as named in the file `source`, with its sources as seen from `folder`.
pub fn load(address: &str, source: &Path, folder: &Path) -> Result<SourceMap, Box<dyn Error>> {
    let (mut map, location) = if let Some(data) = address.strip_prefix("data:") {
        (parse(&decode_data(data)?)?, source.into())
    } else {
        let path = address.strip_prefix("file://").unwrap_or(address);
        if url::has_scheme(path) {
            return Err(format!("{address} is not a local file").into());
        }
        let path = path.split(['?', '#']).next().unwrap_or(path);
        let path = source.with_file_name(&*percent_decode_str(path).decode_utf8_lossy());
        let load = || -> Result<_, Box<dyn Error>> {
            let path = path.canonicalize()?;
            if !path.is_file() {
                return Err("not a file".into());
            }
            Ok((parse(&files::read_limited(&path)?.bytes)?, path))
        };
        load().map_err(|cause| format!("{address}: {cause}"))?
    };

    let way = url::relative(location.parent().unwrap_or(&location), folder);
    let sources: Vec<_> = map.sources().map(|source| url::join(&way, source)).collect();
    map.set_source_root(None::<String>);
    for (index, source) in (0..).zip(sources) {
        map.set_source(index, source.into());
    }
    Ok(map)
}

fn decode_data(data: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let (kind, body) = data.split_once(',').ok_or("the data URL has no comma")?;
    if kind.ends_with(";base64") {
        Ok(BASE64_STANDARD_NO_PAD.decode(body.trim_end_matches('='))?)
    } else {
        Ok(percent_decode_str(body).collect())
    }
}

fn parse(bytes: &[u8]) -> Result<SourceMap, Box<dyn Error>> {
    let (json, ..) = encoding_rs::UTF_8.decode(bytes);
    let map = match swc_sourcemap::decode_slice(json.as_bytes())? {
        DecodedMap::Regular(map) => map,
        DecodedMap::Index(index) => index.flatten()?,
        DecodedMap::Hermes(map) => SourceMap::clone(&map),
    };
    if map.get_source_count() == 0 { Err("it names no sources".into()) } else { Ok(map) }
}
