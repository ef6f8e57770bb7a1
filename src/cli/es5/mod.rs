//! `--target es5`: parses the looped text again and lowers it with swc's own passes.

mod gaps;
mod passes;
mod print;
mod refusals;

use print::Lowered;
use swc_common::{GLOBALS, Globals, comments::SingleThreadedComments};
use tailloop::{Diagnostic, Options, internal::with_ast};

use crate::report::Failure;

/// Lowers `looped`, which the library made of `original`.
pub fn lower(
    looped: &str,
    original: &str,
    name: &str,
    source_map: bool,
) -> Result<Lowered, Failure> {
    attempt(looped, name, source_map).map_err(|diagnostics| {
        // The user knows the original, so point there if it has the same trouble.
        match attempt(original, name, source_map) {
            Err(diagnostics) => Failure::in_text(name, original, diagnostics),
            Ok(_) => Failure::in_text(&format!("{name} (after looping)"), looped, diagnostics),
        }
    })
}

fn attempt(text: &str, filename: &str, source_map: bool) -> Result<Lowered, Vec<Diagnostic>> {
    let comments = SingleThreadedComments::default();
    let options = Options::default().filename(filename);
    let lowered = with_ast(text, &options, Some(&comments), |mut program| {
        GLOBALS.set(&Globals::new(), || {
            refusals::check(&program, text)?;
            refusals::collect(text, || passes::run(&mut program, filename.as_ref(), &comments))?;
            Ok(print::print(&program, text, &comments, source_map))
        })
    });
    lowered.map_err(|error| error.diagnostics)?
}
