//! The swc plugin: reads its options and the source text from the host, and runs the pass.

use serde::Deserialize;
use swc_core::{
    common::{SourceMapper, Spanned, comments::Comments, errors::HANDLER},
    ecma::ast::Program,
    plugin::{metadata::TransformPluginProgramMetadata, plugin_transform},
};
use tailloop::{Host, Mode};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object such as { \"mode\": \"all\" }")]
struct Options {
    mode: Mode,
}

#[plugin_transform]
fn transform(program: Program, host: TransformPluginProgramMetadata) -> Program {
    let mode = match options(&host) {
        Ok(Options { mode }) => mode,
        Err(error) => {
            // Not a panic, which swc would report as a version mismatch.
            let message = format!("swc-plugin-tailloop: invalid options: {error}");
            HANDLER.with(|handler| handler.err(&message));
            return program;
        }
    };
    // A tree that was built rather than parsed has no text, and so no markers.
    let span = program.span();
    let file = (!span.is_dummy()).then(|| host.source_map.lookup_char_pos(span.lo).file);
    let (source, start) = file.as_ref().map_or(("", span.lo), |file| (&file.src, file.start_pos));
    let comments = host.comments.as_ref().map(|comments| comments as &dyn Comments);
    program.apply(tailloop::pass(mode, Host { source, start, comments }))
}

fn options(host: &TransformPluginProgramMetadata) -> serde_json::Result<Options> {
    let Some(json) = host.get_transform_plugin_config() else { return Ok(Options::default()) };
    Ok(serde_json::from_str::<Option<Options>>(&json)?.unwrap_or_default())
}
