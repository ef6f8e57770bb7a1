//! Reads a program, and yields for each self-recursive function a plan or a typed reason per call.
//! It changes nothing.
//!
//! Three walks: `discover` finds functions by spelling, `scopes` works out what their names mean,
//! and `verdict` visits those functions alone. There `calls` says where each self call stands,
//! `decide` applies the contract, and `forms` picks the form of the loop.

mod calls;
mod decide;
mod discover;
mod file;
mod forms;
mod plan;
mod reason;
mod scopes;
mod settings;
mod verdict;

pub use decide::Fate;
use discover::finder::Finder;
pub use discover::{
    definition::CaptureSite,
    markers::{Marker, MarkerKind, Markers, is_decoration, seems_marked},
    survey::Survey,
};
use file::File;
pub use plan::{
    Arguments, Closures, FirstArguments, Form, Inline, Jump, Loop, NativeBody, Pin, Plan, Receiver,
    SafeCall, Stacksafe, Stepped, Twin, Typing, Unwinding,
};
pub use reason::{Pending, Reason};
pub use scopes::facts::{Capture, ScopeKind};
use scopes::record::Recorder;
pub use settings::{Mode, Settings};
use swc_ecma_ast::Program;
use swc_ecma_visit::VisitWith;
pub use verdict::{Broken, Verdict};

pub struct Analysis {
    /// In source order.
    pub verdicts: Vec<Verdict>,
    /// The broken markers, in source order.
    pub errors: Vec<Broken>,
    pub survey: Survey,
}

pub fn analyse(program: &Program, settings: Settings) -> Analysis {
    analyse_marked(program, settings, || Markers::find(program, settings.text))
}

/// The markers of the tree as it was `written`, each tied to its function.
pub fn tied_markers(written: &Program, settings: Settings) -> Option<Markers> {
    let mut finder = Finder::new(Markers::find(written, settings.text)?, settings);
    written.visit_with(&mut finder);
    Some(finder.markers.tie(finder.found.into_iter().map(|found| (found.span, found.markers))))
}

pub fn analyse_marked(
    program: &Program,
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

    let strays = markers.unclaimed().filter(|marker| marker.kind.is_promise());
    let stray = |Marker { word, kind, .. }| Broken {
        marker: kind,
        span: word,
        name: String::new(),
        reason: Reason::StrayMarker,
    };
    let mut errors: Vec<_> = strays.map(stray).collect();
    if found.is_empty() || survey.too_deep.is_some() {
        return Analysis { verdicts: Vec::new(), errors, survey };
    }

    let Recorder { log, mut facts, owners, undefined_in_doubt, .. } =
        Recorder::record(program, &found, index);
    let file = File::new(program, settings, survey, owners, undefined_in_doubt);
    log.resolve(&found, &|name| file.property_writes().to_global(name), &mut facts);

    let verdicts = verdict::judge(&file, &found, &facts, &mut errors);
    errors.sort_by_key(|error| error.span.lo);
    Analysis { verdicts, errors, survey: file.survey }
}
