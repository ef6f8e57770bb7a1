//! The state of the first walk, and what it does at a function.

use swc_common::{BytePos, Span};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{
    call_counts::CallCounts,
    definition::{Candidate, CaptureSite, Definition},
    index::Index,
    markers::{Marker, Markers},
    statement::Statement,
    survey::Survey,
};
use crate::analysis::settings::{Detail, Settings};

pub struct Finder {
    pub found: Vec<Candidate>,
    pub markers: Markers,
    pub survey: Survey,
    pub index: Index,
    pub(super) calls: CallCounts,
    /// The definition of the function that comes next, and the first token that its marker may precede.
    pub(super) next: Option<(Span, Definition, BytePos)>,
    pub(super) statement: Statement,
    /// The function expressions of the functions that are open.
    closures: Vec<(Span, CaptureSite)>,
}

impl Finder {
    pub fn new(markers: Markers, settings: Settings) -> Self {
        Self {
            found: Vec::new(),
            markers,
            survey: Survey::default(),
            index: Index::new(settings.text),
            calls: CallCounts::new(matches!(settings.detail, Detail::Everything | Detail::Sites)),
            next: None,
            statement: Statement::default(),
            closures: Vec::new(),
        }
    }

    fn function(
        &mut self,
        span: Span,
        definition: Definition,
        mut markers: Vec<Marker>,
        visit: impl FnOnce(&mut Self),
    ) {
        markers.extend(self.markers.claim_tied(span));
        let (before, outer_closures) = (self.calls.of(&definition), self.closures.len());
        visit(self);
        let closures = self.closures.drain(outer_closures..).collect::<Vec<_>>();
        let calls_itself = self.calls.of(&definition) > before;
        if (calls_itself || !markers.is_empty()) && !span.is_dummy() {
            self.found.push(Candidate {
                span,
                definition,
                markers,
                closures: closures.into_iter().collect(),
            });
        }
    }

    pub(super) fn expression(
        &mut self,
        span: Span,
        name: Option<&Ident>,
        visit: impl FnOnce(&mut Self),
    ) {
        let (mut definition, from) = match self.next.take() {
            Some((next, definition, from)) if next == span => (definition, from),
            _ => (Definition::naming(None), span.lo),
        };
        if let Some(name) = name {
            definition.own_name = Some(name.sym.clone());
            definition.site = CaptureSite::default();
        }
        // At the start of a statement, a parenthesis before it could continue the line above.
        if span.lo != self.statement.start && !span.is_dummy() {
            self.closures.push((span, definition.site.clone()));
        }
        let markers = self.markers.claim(from, span.lo);
        self.function(span, definition, markers, visit);
    }

    pub(super) fn definition(
        &mut self,
        function: &Function,
        definition: Definition,
        from: BytePos,
        name: BytePos,
    ) {
        if function.body.is_some() {
            let markers = self.markers.claim(from, name);
            let definition =
                Definition { is_overloaded: self.statement.has_overloads, ..definition };
            self.function(function.span, definition, markers, |this| function.visit_with(this));
        } else {
            function.visit_with(self);
        }
    }

    pub(super) fn declaration(&mut self, name: Option<&Ident>, function: &Function) {
        let variable = name.map(|name| name.sym.clone());
        let definition =
            Definition { variable, site: CaptureSite::Declaration, ..Definition::default() };
        if let Some(name) = name {
            self.visit_ident(name);
        }
        self.definition(function, definition, self.statement.gap, function.span.lo);
    }

    /// Visits a statement or a class member.
    pub(super) fn item(&mut self, span: Span, is_overload: bool, visit: impl FnOnce(&mut Self)) {
        let gap = self.statement.enter(span);
        visit(self);
        self.statement.leave(span, gap, is_overload);
    }
}
