//! The swc plugin: reads its options and the source text from the host, and runs the pass.

mod tree;

use std::mem::ManuallyDrop;

use serde::Deserialize;
use swc_core::{
    common::{BytePos, SourceMapper, Span, comments::Comments, errors::HANDLER},
    ecma::ast,
    plugin::{metadata::TransformPluginProgramMetadata, plugin_transform},
};
use tailloop::{
    Host, Mode,
    internal::{loop_tree, seems_marked},
};
// `plugin_transform` decodes and encodes whatever type has this name.
use tree::{Tree as Program, Unread};

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object such as { \"mode\": \"all\" }")]
struct Options {
    mode: Mode,
}

#[plugin_transform]
fn transform(tree: Program, host: TransformPluginProgramMetadata) -> Program {
    let Program::Encoded(bytes) = &tree else { return tree };
    run(bytes, &host)
        .unwrap_or_else(|message| {
            // Not a panic, which swc would report as a version mismatch.
            HANDLER.with(|handler| handler.err(&format!("swc-plugin-tailloop: {message}")));
            None
        })
        .map_or(tree, Program::Decoded)
}

/// Gives nothing if the tree is to stay as it is.
fn run(
    bytes: &[u8],
    host: &TransformPluginProgramMetadata,
) -> Result<Option<ManuallyDrop<ast::Program>>, String> {
    let Options { mode } = options(host).map_err(|error| format!("invalid options: {error}"))?;
    // A tree that was built rather than parsed has no text, and so no markers.
    let span = tree::span(bytes).unwrap_or_default();
    let file = (!span.is_dummy()).then(|| host.source_map.lookup_char_pos(span.lo).file);
    let (source, start) = file.as_ref().map_or(("", span.lo), |file| (&file.src, file.start_pos));
    let comments = host.comments.as_ref().map(|comments| comments as &dyn Comments);
    match tree::decode(bytes) {
        Ok(program) => {
            // The host makes a new instance for each file, so freeing the tree would be wasted work.
            let mut program = ManuallyDrop::new(program);
            let changed =
                loop_tree(&mut program, mode, &Host::new(source, start).comments(comments));
            Ok(changed.then_some(program))
        }
        Err(Unread::TooDeep) => {
            report_too_deep(source, start);
            Ok(None)
        }
        Err(Unread::Incompatible) => Err("cannot read this version of swc's syntax tree".into()),
    }
}

/// The build goes on without loops, unless a marker asks for one.
fn report_too_deep(source: &str, start: BytePos) {
    let cause = "the file is nested too deeply for an swc plugin (too-deep)";
    HANDLER.with(|handler| match seems_marked(source) {
        Some(word) => {
            let marker = &source[word.clone()];
            let [lo, hi] = [word.start, word.end].map(|offset| start + BytePos(offset as u32));
            let help =
                "move this function, or the longest chain of operators or calls, to another file";
            handler.span_err(Span::new(lo, hi), &format!("{marker}: {cause}; {help}"));
        }
        None => handler.warn(&format!("swc-plugin-tailloop: left as it is, since {cause}")),
    });
}

fn options(host: &TransformPluginProgramMetadata) -> serde_json::Result<Options> {
    let Some(json) = host.get_transform_plugin_config() else { return Ok(Options::default()) };
    Ok(serde_json::from_str::<Option<Options>>(&json)?.unwrap_or_default())
}
