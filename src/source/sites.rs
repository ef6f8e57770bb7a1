//! Where markers stand or could stand. A host that gets code without its comments or its types reads
//! this off the file as it was written, and puts the markers back.

use rustc_hash::FxHashMap;
use serde::Serialize;
use swc_common::{BytePos, Span};

use super::{lines::Lines, stages::with_analysis};
use crate::{
    analysis::{Detail, Marker, Reason, Verdict},
    options::Options,
    report::{Error, Location},
};

/// A function that may call itself, or one of those calls.
#[derive(Serialize)]
pub struct MarkerSite {
    name: String,
    #[serde(flatten)]
    location: Location,
    /// A call that its function's marker passes over has `@notailrec`, written or not.
    marker: Option<&'static str>,
    calls: Vec<MarkerSite>,
}

/// A broken marker is no error here.
pub fn marker_sites(source: &str, options: &Options) -> Result<Vec<MarkerSite>, Error> {
    let lines = Lines::new(source);
    with_analysis(&lines, options, Detail::Sites, |_, analysis, settings| {
        let site = |name: &str, span: Span, marker, calls| {
            let location = lines.locate(settings.text.range(span));
            MarkerSite { name: name.into(), location, marker, calls }
        };
        let function = |verdict @ Verdict { name, span, markers, sites, .. }: &Verdict| {
            let fates: FxHashMap<_, _> =
                verdict.calls.iter().map(|(call, fate)| (*call, fate.reason())).collect();
            let call = |&(call, callee): &(Span, Span)| {
                // In `a.m().m()` both calls start at `a`, so the place is that of the name.
                let is_named = settings.text.source[settings.text.range(callee)].ends_with(name);
                let start =
                    if is_named { callee.hi - BytePos(name.len() as u32) } else { callee.lo };
                let is_opted_out =
                    |reason: &Option<&Reason>| matches!(reason, Some(Reason::CallOptedOut(_)));
                let is_exempt = fates.get(&call).map_or(!markers.is_empty(), is_opted_out);
                site(name, callee.with_lo(start), is_exempt.then_some("@notailrec"), Vec::new())
            };
            let marker = Marker::strictest(markers).map(|marker| marker.kind.spelling());
            let marker = marker.or(verdict.is_opted_out.then_some("@notailrec"));
            site(name, *span, marker, sites.iter().map(call).collect())
        };
        Ok(analysis.verdicts.iter().map(function).collect())
    })
}
