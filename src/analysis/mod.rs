//! Reads a program, and yields for each self-recursive function a plan or a typed reason per call.
//! It changes nothing.
//!
//! Three walks: `candidates` finds functions by spelling, `scopes` and `bindings` work out what
//! their names mean, and `verdict` visits those functions alone to apply the contract.

mod bindings;
mod calls;
mod candidates;
mod decide;
mod facts;
mod forms;
mod holder;
mod index;
mod markers;
mod owners;
mod plan;
mod reason;
mod scopes;
mod survey;
mod unknown;
mod verdict;

use std::cell::OnceCell;

use calls::mutual::CallGraph;
pub use decide::Fate;
pub use facts::Place;
pub use holder::Home;
pub use markers::{Marker, Markers, is_decoration, seems_marked};
pub use plan::{
    Arguments, Closures, FirstArguments, Form, Inline, Jump, Pin, Plan, Receiver, Stepped, Typing,
};
pub use reason::{Pending, Reason};
use scopes::property_writes::PropertyWrites;
use serde::Deserialize;
pub use survey::Survey;
use swc_common::Span;
use swc_ecma_ast::Program;
use swc_ecma_visit::VisitWith;
pub use verdict::Verdict;

use crate::syntax::{Text, call::Via};

/// Which functions may change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Every function that is provably safe to loop, and the marked ones.
    #[default]
    All,
    /// Only functions marked `@tailrec`.
    Annotated,
}

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub text: Text<'a>,
    pub mode: Mode,
    /// The output is TypeScript text, which may yet be checked. swc only strips types.
    pub checks_types: bool,
    /// The file only declares types, so a marker in it is a copy that tsc has made.
    pub is_declaration_file: bool,
    /// The tree is fresh from the parser, so every node lies within the span of its parent.
    pub spans_nest: bool,
}

pub struct Analysis {
    /// In source order.
    pub verdicts: Vec<Verdict>,
    /// The broken markers, in source order.
    pub errors: Vec<Broken>,
    pub survey: Survey,
}

pub struct Broken {
    pub span: Span,
    /// The name of the function.
    pub name: String,
    pub reason: Reason,
}

/// What is known of the whole file.
struct File<'a> {
    program: &'a Program,
    settings: Settings<'a>,
    survey: Survey,
    owners: owners::Owners,
    has_unknown_syntax: bool,
    undefined_in_doubt: bool,
    // These take a pass over the file, which most functions do not need.
    mentions_callee: OnceCell<bool>,
    property_writes: OnceCell<PropertyWrites>,
    call_graph: OnceCell<CallGraph>,
}

impl File<'_> {
    fn property_writes(&self) -> &PropertyWrites {
        self.property_writes.get_or_init(|| PropertyWrites::of(self.program))
    }

    /// A write that may have changed what a call through `call` or `apply` does.
    fn patch_of(&self, via: Via) -> Option<Span> {
        via.method().and_then(|_| self.property_writes().to_method(via))
    }

    fn call_graph(&self) -> &CallGraph {
        self.call_graph.get_or_init(|| CallGraph::of(self.program))
    }

    fn mentions_callee(&self) -> bool {
        *self.mentions_callee.get_or_init(|| self.settings.text.source.contains("callee"))
    }
}

pub fn analyse(program: &Program, settings: Settings) -> Analysis {
    analyse_marked(program, settings, || Markers::find(program, settings.text))
}

/// The markers of the tree as it was `written`, each tied to its function.
pub fn pinned_markers(written: &Program, settings: Settings) -> Option<Markers> {
    let mut finder = candidates::Finder::new(Markers::find(written, settings.text)?, settings);
    written.visit_with(&mut finder);
    Some(finder.markers.pin(finder.found.into_iter().map(|found| (found.span, found.markers))))
}

pub fn analyse_marked(
    program: &Program,
    settings: Settings,
    markers: impl FnOnce() -> Option<Markers>,
) -> Analysis {
    let find = |markers| {
        let mut finder = candidates::Finder::new(markers, settings);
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
    let candidates::Finder { found, markers, mut survey, index, .. } = finder;
    survey.typed &= settings.checks_types;
    survey.es2015 |= survey.typed;

    let strays = markers.unclaimed().filter(|marker| marker.wants_loop);
    let stray = |Marker { word, .. }| Broken {
        span: word,
        name: String::new(),
        reason: Reason::StrayMarker,
    };
    let mut errors: Vec<_> = strays.map(stray).collect();
    if found.is_empty() || survey.too_deep.is_some() {
        return Analysis { verdicts: Vec::new(), errors, survey };
    }

    let scopes::Recorder { log, mut facts, owners, undefined_in_doubt, .. } =
        scopes::Recorder::record(program, &found, index);
    let file = File {
        settings,
        survey,
        program,
        owners,
        has_unknown_syntax: unknown::is_in(program),
        undefined_in_doubt,
        mentions_callee: OnceCell::new(),
        property_writes: OnceCell::new(),
        call_graph: OnceCell::new(),
    };
    log.resolve(&found, &|name| file.property_writes().to_global(name), &mut facts);

    let verdicts = verdict::judge(&file, &found, &facts, &mut errors);
    errors.sort_by_key(|error| error.span.lo);
    Analysis { verdicts, errors, survey: file.survey }
}
