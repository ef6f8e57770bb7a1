//! swc's passes, in the order of its preset-env and without its loose modes.

use std::path::Path;

use swc_common::{Mark, SyntaxContext, comments::SingleThreadedComments};
use swc_ecma_ast::{Pass, Program};
use swc_ecma_transforms_base::{
    fixer::{fixer, paren_remover},
    helpers::{HELPERS, Helpers, inject_helpers},
    hygiene::{self, hygiene_with_config},
    resolver,
};
use swc_ecma_transforms_compat::{es2015, es2020, es2022};
use swc_ecma_transforms_proposal::explicit_resource_management::explicit_resource_management;
use swc_ecma_transforms_typescript::{strip, tsx};
use swc_ecma_visit::visit_mut_pass;

use super::gaps::Gaps;
use crate::plan::javascript_name;

pub fn run(program: &mut Program, filename: &Path, comments: &SingleThreadedComments) {
    let (unresolved, top_level_mark) = (Mark::new(), Mark::new());
    let is_typescript = javascript_name(filename).is_some();
    HELPERS.set(&Helpers::new(false), || {
        program.mutate(resolver(unresolved, top_level_mark, is_typescript));
        if filename.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tsx")) {
            // Unlike `strip`, this keeps the import that the JSX will need.
            let (files, config, pragmas) = Default::default();
            program.mutate(tsx(files, config, pragmas, comments, unresolved, top_level_mark));
        } else if is_typescript {
            program.mutate(strip(unresolved, top_level_mark));
        }
        program.mutate((
            paren_remover(Some(comments)),
            to_es2015(unresolved),
            to_es5(unresolved, comments),
            visit_mut_pass(Gaps { unresolved }),
            inject_helpers(unresolved),
            hygiene_with_config(hygiene::Config {
                top_level_mark,
                ..hygiene::Config::hygiene_default()
            }),
            fixer(Some(comments)),
        ));
    });
}

fn to_es2015(unresolved: Mark) -> impl Pass {
    let mut options = swc_ecma_transformer::Options::default();
    options.unresolved_ctxt = SyntaxContext::empty().apply_mark(unresolved);
    let env = &mut options.env;
    env.es2022.private_property_in_object = true;
    env.es2021.logical_assignment_operators = true;
    env.es2020.export_namespace_from = true;
    env.es2020.nullish_coalescing = true;
    env.es2019.optional_catch_binding = true;
    env.es2018.object_rest_spread = true;
    env.es2017.async_to_generator = true;
    env.es2017.async_generator_functions = true;
    env.es2016.exponentiation_operator = true;
    env.regexp.dot_all_regex = true;
    env.regexp.duplicate_named_capturing_groups_regex = true;
    env.regexp.has_indices = true;
    env.regexp.lookbehind_assertion = true;
    env.regexp.named_capturing_groups_regex = true;
    env.regexp.sticky_regex = true;
    env.regexp.unicode_property_regex = true;
    env.regexp.unicode_regex = true;
    env.regexp.unicode_sets_regex = true;
    (
        explicit_resource_management(),
        es2022::static_blocks(),
        es2022::class_properties(Default::default(), unresolved),
        es2020::optional_chaining(Default::default(), unresolved),
        options.into_pass(),
    )
}

fn to_es5(unresolved: Mark, comments: &SingleThreadedComments) -> impl Pass {
    (
        (
            es2015::block_scoped_functions(),
            es2015::template_literal(Default::default()),
            es2015::classes(Default::default()),
            es2015::new_target(),
            es2015::spread(Default::default(), unresolved),
            es2015::object_super(),
            es2015::for_of(Default::default()),
            es2015::parameters(Default::default(), unresolved),
            es2015::arrow(unresolved),
        ),
        swc_ecma_transformer::es2015_function_name(),
        swc_ecma_transformer::es2015_runtime_transforms(),
        es2015::computed_properties(Default::default()),
        es2015::destructuring(Default::default()),
        es2015::block_scoping(unresolved),
        es2015::generator::generator(unresolved, Some(comments)),
    )
}
