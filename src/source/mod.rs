//! Text in, text out: parse, analyse, rewrite, and splice what changed into the original bytes.

mod faults;
mod lines;
mod print;
mod sites;
mod stages;
mod summary;

pub use lines::Lines;
#[cfg(feature = "maps")]
pub use lines::line_break;
pub use sites::{MarkerSite, marker_sites};
pub use stages::with_ast;
use swc_common::{GLOBALS, Globals};
use swc_ecma_ast::Program;

use self::{
    print::{Layout, Spliced},
    stages::with_analysis,
    summary::Summary,
};
use crate::{
    analysis::{Analysis, Detail, Settings},
    options::Options,
    report::{Error, Explanation, Output, SourceMap},
    rewrite::rewrite,
};

/// Loops the self tail calls in `source`. Everything outside the changed functions keeps its bytes.
///
/// ```
/// use tailloop::{Options, transform};
///
/// let source = "const last = (list: List): List => (list.next ? last(list.next) : list);";
/// let output = transform(source, &Options::default().filename("list.ts").source_map(true))?;
/// assert!(output.changed && output.code.contains("while (true)"));
/// assert!(output.map.is_some());
/// # Ok::<(), tailloop::Error>(())
/// ```
pub fn transform(source: &str, options: &Options) -> Result<Output, Error> {
    let lines = Lines::new(source);
    with_analysis(&lines, options, options.tuning.detail, |program, analysis, settings| {
        let summary = Summary::new(settings.text, &lines);
        if !analysis.errors.is_empty() {
            return Err(options.error(summary.of(&analysis).errors));
        }
        // To place even one function, the lines before it must be counted.
        let is_reported = settings.detail != Detail::Loops;
        let functions = if is_reported { summary.of(&analysis).functions } else { Vec::new() };
        let looped = analysis.verdicts.iter().filter(|verdict| verdict.plan.is_some()).count();
        let changed = looped > 0;
        let spliced = if changed {
            rewritten(program, &analysis, settings, options.source_map)
        } else {
            print::untouched(source)
        };
        let wants_map = options.source_map && (changed || !options.tuning.maps_only_changes);
        let map = wants_map.then(|| SourceMap { mappings: print::mappings(&spliced, &lines) });
        Ok(Output { code: spliced.code, map, changed, functions, looped })
    })
}

/// Out of line for the same reason as the judging of candidates: few files need it.
#[inline(never)]
fn rewritten(
    program: &mut Program,
    analysis: &Analysis,
    settings: Settings,
    is_mapped: bool,
) -> Spliced {
    let layout = Layout::of(program, analysis, settings.text);
    GLOBALS.set(&Globals::new(), || rewrite(program, analysis, settings));
    print::print(program, &layout, is_mapped)
}

/// Says what [`transform`] would do, and why. It also finds the recursion that tailloop leaves.
///
/// ```
/// let source = "function fact(n) { return n ? n * fact(n - 1) : 1; }";
/// let explanation = tailloop::explain(source, &tailloop::Options::default())?;
/// let call = &explanation.functions[0].calls[0];
/// assert_eq!(call.reason.as_ref().map(|reason| reason.code), Some("not-tail"));
/// # Ok::<(), tailloop::Error>(())
/// ```
pub fn explain(source: &str, options: &Options) -> Result<Explanation, Error> {
    let lines = Lines::new(source);
    with_analysis(&lines, options, Detail::Everything, |_, analysis, settings| {
        Ok(Summary::new(settings.text, &lines).of(&analysis))
    })
}
