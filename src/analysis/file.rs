//! What is known of a whole file, for the decisions about its functions.

use std::cell::OnceCell;

use swc_common::Span;
use swc_ecma_ast::Program;

use super::{
    calls::mutual::CallGraph,
    discover::survey::Survey,
    outline::{Outline, indirect::Indirect},
    scopes::{facts::Facts, owners::Owners, property_writes::PropertyWrites},
    settings::Settings,
};
use crate::syntax::{call::Via, function::FunctionView};

pub struct File<'a> {
    pub program: &'a Program,
    /// The same, before a host has stripped its types.
    written: &'a Program,
    pub settings: Settings<'a>,
    pub survey: Survey,
    pub owners: Owners,
    pub undefined_in_doubt: bool,
    // These take a pass over the file, which most functions do not need.
    mentions_callee: OnceCell<bool>,
    property_writes: OnceCell<PropertyWrites>,
    call_graph: OnceCell<CallGraph>,
    outline: OnceCell<Outline>,
    indirect: OnceCell<Indirect>,
}

impl<'a> File<'a> {
    pub fn new(
        [program, written]: [&'a Program; 2],
        settings: Settings<'a>,
        survey: Survey,
        owners: Owners,
        undefined_in_doubt: bool,
    ) -> Self {
        let (mentions_callee, property_writes, call_graph, outline, indirect) = Default::default();
        Self {
            program,
            written,
            settings,
            survey,
            owners,
            undefined_in_doubt,
            mentions_callee,
            property_writes,
            call_graph,
            outline,
            indirect,
        }
    }

    pub fn property_writes(&self) -> &PropertyWrites {
        self.property_writes.get_or_init(|| PropertyWrites::of(self.program))
    }

    /// A write that may have changed what a call through `call` or `apply` does.
    pub fn patch_of(&self, via: Via) -> Option<Span> {
        via.method().and_then(|_| self.property_writes().to_method(via))
    }

    pub fn call_graph(&self) -> &CallGraph {
        self.call_graph.get_or_init(|| CallGraph::of(self.program))
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(self.written))
    }

    pub fn indirect_recursion(&self) -> &Indirect {
        self.indirect.get_or_init(|| self.outline().indirect_recursion())
    }

    /// In sloppy code, `arguments.callee`, `log(arguments)` or `arguments[key]` finds the function.
    pub fn may_read_callee(&self, function: &FunctionView, facts: &Facts) -> bool {
        let mentions_it =
            || *self.mentions_callee.get_or_init(|| self.settings.text.source.contains("callee"));
        let may_name_it = facts.callee_exposed || (facts.arguments_indexed && mentions_it());
        may_name_it && !facts.strict && function.params.iter().all(|param| param.is_ident())
    }
}
