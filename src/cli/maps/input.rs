//! Loads the map that an input brings along.

use std::{error::Error, path::Path};

use percent_encoding::percent_decode_str;
use tailloop::internal::EarlierMap;

use super::url;
use crate::files;

/// Loads the map at `address`, as named in the file `source`, with its sources as seen from `folder`.
pub fn load(address: &str, source: &Path, folder: &Path) -> Result<EarlierMap, Box<dyn Error>> {
    let (mut map, location) = if address.starts_with("data:") {
        (EarlierMap::parse(address)?, source.into())
    } else {
        let path = address.strip_prefix("file://").unwrap_or(address);
        if url::has_scheme(path) {
            return Err(format!("{address} is not a local file").into());
        }
        let path = url::as_path(path.split(['?', '#']).next().unwrap_or(path));
        let path = source.with_file_name(&*percent_decode_str(path).decode_utf8_lossy());
        let load = || -> Result<_, Box<dyn Error>> {
            let path = path.canonicalize()?;
            if !path.is_file() {
                return Err("not a file".into());
            }
            let bytes = files::read(&path)?.bytes;
            Ok((EarlierMap::parse(&encoding_rs::UTF_8.decode(&bytes).0)?, path))
        };
        load().map_err(|cause| format!("{address}: {cause}"))?
    };

    let way = url::relative(location.parent().unwrap_or(&location), folder);
    map.rename_sources(|source| url::join(&way, source));
    Ok(map)
}
