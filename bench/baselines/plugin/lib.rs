//! Hands the program back, so it costs what every swc plugin costs.

use swc_core::{
    ecma::ast::Program,
    plugin::{metadata::TransformPluginProgramMetadata, plugin_transform},
};

#[plugin_transform]
fn transform(program: Program, _: TransformPluginProgramMetadata) -> Program {
    program
}
