//! Reads a program, and yields for each self-recursive function a plan or a typed reason per call.
//! It changes nothing.
//!
//! Three walks: `discover` finds functions by spelling, `scopes` works out what their names mean,
//! and `verdict` visits those functions alone. There `calls` says where each self call stands,
//! `decide` applies the contract, and `forms` picks the form of the loop. Where names are not enough,
//! `outline` adds a rough picture of the whole file, from which `advice` draws too.

mod advice;
mod calls;
mod decide;
mod discover;
mod file;
mod forms;
mod indirect;
mod namesakes;
mod outline;
mod plan;
mod reason;
mod scopes;
mod settings;
mod verdict;
mod wording;

pub use decide::Fate;
use discover::{definition::Candidate, finder::Finder, index::Index, oddities::Oddities};
pub use discover::{
    definition::CaptureSite,
    markers::{Marker, Markers},
    survey::Survey,
    tags::{MarkerKind, is_decoration, seems_marked},
};
use file::File;
pub use outline::indirect::Member;
pub use plan::{
    Arguments, Closures, FirstArguments, Form, Inline, Jump, Loop, NativeBody, Pin, Plan, Receiver,
    SafeCall, Stacksafe, Stepped, Twin, Typing, Unwinding,
};
pub use reason::{Pending, Reason};
pub use scopes::facts::{ArgumentRead, Capture, ScopeKind};
use scopes::record::Recorder;
pub use settings::{Detail, Mode, Settings};
use swc_ecma_ast::Program;
use swc_ecma_visit::VisitWith;
pub use verdict::{Broken, Verdict};
pub use wording::{Subject, Wording};

pub struct Analysis {
    /// In source order.
    pub verdicts: Vec<Verdict>,
    /// The broken markers, in source order.
    pub errors: Vec<Broken>,
    /// The mutual cycles, if they were asked for.
    pub cycles: Vec<Vec<Member>>,
    pub survey: Survey,
}

pub fn analyse(program: &Program, settings: Settings) -> Analysis {
    analyse_marked(program, program, settings, || Markers::find(program, settings.text))
}

/// The markers of the tree as it was `written`, each tied to its function.
pub fn tied_markers(written: &Program, settings: Settings) -> Option<Markers> {
    let mut finder = Finder::new(Markers::find(written, settings.text)?, settings);
    written.visit_with(&mut finder);
    Some(finder.markers.tie(finder.found.into_iter().map(|found| (found.span, found.markers))))
}

/// `written` is `program` before a host has stripped its types.
pub fn analyse_marked(
    program: &Program,
    written: &Program,
    settings: Settings,
    markers: impl FnOnce() -> Option<Markers>,
) -> Analysis {
    let find = |markers| {
        let mut finder = Finder::new(markers, settings);
        program.visit_with(&mut finder);
        finder
    };
    // Markers are read from the tree, so its depth must be known first.
    let mut finder = find(Markers::default());
    if finder.survey.too_deep.is_none()
        && !settings.is_declaration_file
        && let Some(markers) = markers()
    {
        finder = find(markers);
    }
    let Finder { found, markers, mut survey, index, .. } = finder;
    survey.typed &= settings.checks_types;
    survey.es2015 |= survey.typed || survey.wrote_generators();

    let unclaimed: Vec<_> = markers.unclaimed().collect();
    let all = found.iter().flat_map(|found| &found.markers).chain(&unclaimed);
    let misspelt = all.filter(|marker| marker.is_misspelt(settings.text));
    let mut errors: Vec<_> = misspelt.map(|&it| Broken::of_marker(it, Reason::Misspelt)).collect();
    let (strays, opt_outs): (Vec<_>, Vec<_>) =
        unclaimed.into_iter().partition(|it| it.kind.is_promise());
    let has_work = !found.is_empty() || !strays.is_empty() || settings.detail == Detail::Everything;
    if !has_work || survey.too_deep.is_some() {
        return Analysis { verdicts: Vec::new(), errors, cycles: Vec::new(), survey };
    }
    let strays = strays.into_iter().filter(|marker| !marker.is_misspelt(settings.text));
    errors.extend(strays.map(|it| Broken::of_marker(it, Reason::StrayMarker)));

    judge_candidates([program, written], settings, &found, index, survey, &opt_outs, errors)
}

/// Most files never come here. Inlined, it would make the function that they all run so large that
/// a WebAssembly engine spends longer on optimising it than a whole build spends in it.
#[inline(never)]
fn judge_candidates(
    [program, written]: [&Program; 2],
    settings: Settings,
    found: &[Candidate],
    index: Index,
    mut survey: Survey,
    opt_outs: &[Marker],
    mut errors: Vec<Broken>,
) -> Analysis {
    if !settings.is_fresh {
        survey.oddities = Oddities::of(program);
    }
    let Recorder { log, mut facts, owners, undefined_in_doubt, .. } =
        Recorder::record(program, found, index, &survey);
    let file = File::new([program, written], settings, survey, owners, undefined_in_doubt);
    log.resolve(found, &|name| file.property_writes().to_global(name), &mut facts);
    namesakes::drop_from(&file, found, &mut facts, opt_outs);

    let mut verdicts = verdict::judge(&file, found, &facts, &mut errors);
    let cycles = if settings.detail == Detail::Everything {
        indirect::add_to(&file, &mut verdicts)
    } else {
        Vec::new()
    };
    verdicts.retain(|verdict| !verdict.calls.is_empty() || !verdict.sites.is_empty());
    verdicts.sort_by_key(|verdict| verdict.span.lo);
    indirect::sharpen(&file, &mut errors);
    errors.sort_by_key(|error| error.span.lo);
    Analysis { verdicts, errors, cycles, survey: file.survey }
}
