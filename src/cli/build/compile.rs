//! One file's way from bytes to code and map: loop, lower, map.

use std::path::Path;

use tailloop::internal::{MapLink, Mappings, is_declaration_file};

use crate::{
    args::Args,
    es5,
    files::Source,
    maps::Map,
    plan::{Job, javascript_name},
    report::Failure,
};

#[derive(Default)]
pub struct Compiled {
    /// Absent if the input is the output.
    pub code: Option<String>,
    pub map: Option<Vec<u8>>,
    pub looped: usize,
    pub warning: Option<String>,
}

pub fn compile(job: &Job, bytes: &[u8], args: &Args) -> Result<Compiled, Failure> {
    let name = Path::new(&job.name);
    // A declaration file has no code to lower or to map.
    let has_code = !is_declaration_file(&job.name);
    let lowers = has_code && args.target.is_some();
    if lowers && args.write && javascript_name(name).is_some() {
        let message = format!("{}: --target es5 would erase its types; use --out-dir", job.name);
        return Err(Failure::of_file("es5", message));
    }

    let source = Source::decode(&job.name, bytes);
    let text = &source.text;
    let options = args.options(&job.name);
    let tailloop::Output { mut code, map, changed, looped, .. } =
        tailloop::transform(text, &options).map_err(|error| source.failure(error.diagnostics))?;
    if changed || lowers {
        source.allow_change()?;
    }
    // The link to a map would be a change too.
    let is_mapped = has_code && !source.is_malformed;
    let mut mappings = map.filter(|_| is_mapped).map(|map| Mappings::Encoded(map.mappings));

    if !lowers && (mappings.is_none() || args.write && !changed) {
        return Ok(Compiled { code: changed.then_some(code), looped, ..Compiled::default() });
    }
    MapLink::remove(&mut code);
    if lowers {
        let lowered = es5::lower(&code, text, &job.name, args.source_maps.is_some())?;
        if args.write && lowered.code == **text {
            return Ok(Compiled::default());
        }
        code = lowered.code;
        mappings = mappings.map(|mappings| mappings.then(&lowered.tokens));
    }
    let map = mappings.map(|mappings| Map::new(job, text, mappings));
    if let Some(map) = &map {
        map.link(job, &mut code);
    }
    let (map, warning) = map.map(|Map { json, warning }| (json, warning)).unzip();
    Ok(Compiled { code: Some(code), map, looped, warning: warning.flatten() })
}
