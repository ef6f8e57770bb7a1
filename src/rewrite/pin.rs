//! Gives a closure in a loop a copy of the variables that it keeps, which later rounds cannot change.
//!
//! `function (v) { return v + n; }` becomes
//! `(function (n) { return function (v) { return v + n; }; }(n))`.

use rustc_hash::FxHashMap;
use swc_atoms::Atom;
use swc_common::{Span, Spanned, SyntaxContext, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitMut, VisitMutWith, VisitWith};

use super::build::*;
use crate::{analysis::Pin, syntax::generated::replace_expr};

/// For each closure, the variables to copy and the name that it takes from its place.
#[derive(Default)]
pub struct Pins(FxHashMap<Span, (Vec<Ident>, Option<Atom>)>);

impl Pins {
    /// `this` and `target` are the round's variables for `this` and `new.target`.
    pub fn request(&mut self, pins: &[Pin], this: &Ident, target: &Ident) {
        for pin in pins {
            let mut variables = pin.variables.clone();
            variables.extend(pin.keeps_this.then(|| this.clone()));
            variables.extend(pin.keeps_new_target.then(|| target.clone()));
            self.0.insert(pin.closure, (variables, pin.inferred_name.clone()));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Where `this` or `arguments` must get through, the copy is made by an arrow.
    pub fn in_expression(&mut self, closure: &mut Expr, is_arrow: bool) {
        let span = closure.span();
        let Some((variables, name)) = self.0.remove(&span) else { return };
        let mut copies = Copies::of(&variables);
        // Only a host's resolver gives the user's names a context.
        if variables.iter().any(|variable| variable.ctxt != SyntaxContext::empty()) {
            closure.visit_mut_with(&mut copies);
        }
        let params = variables.iter().map(|variable| binding(&copies.of_one(variable))).collect();
        let mut needs = NeedsItsFunction(false);
        closure.visit_with(&mut needs);
        let value = match name {
            Some(name) => property(paren(object(&name, closure.take())), &name),
            None => closure.take(),
        };
        let maker = match is_arrow && needs.0 {
            // swc's minifier would inline `((n) => () => n)(n)`, even in a loop.
            true => index(array([arrow(params, value).into()]), number(0)),
            false => function(params, vec![returns(value)]).into(),
        };
        *closure = replace_expr(span, call(maker, variables.iter().map(|each| read(each).into())));
    }
}

/// Finds `this`, `arguments`, `super` or `new.target`.
struct NeedsItsFunction(bool);

impl Visit for NeedsItsFunction {
    fn visit_expr(&mut self, expr: &Expr) {
        self.0 |= matches!(expr, Expr::This(_) | Expr::MetaProp(_));
        expr.visit_children_with(self);
    }

    fn visit_ident(&mut self, name: &Ident) {
        self.0 |= name.sym == "arguments";
    }

    fn visit_super(&mut self, _: &Super) {
        self.0 = true;
    }
}

/// A host that tells bindings apart by context must see that the copies are new ones.
struct Copies<'a> {
    variables: &'a [Ident],
    context: SyntaxContext,
}

impl<'a> Copies<'a> {
    fn of(variables: &'a [Ident]) -> Self {
        Self { variables, context: fresh_context() }
    }

    fn of_one(&self, variable: &Ident) -> Ident {
        Ident { ctxt: self.context, ..variable.clone() }
    }
}

impl VisitMut for Copies<'_> {
    fn visit_mut_ident(&mut self, name: &mut Ident) {
        let is_it = |variable: &Ident| variable.sym == name.sym && variable.ctxt == name.ctxt;
        if name.ctxt != SyntaxContext::empty() && self.variables.iter().any(is_it) {
            name.ctxt = self.context;
        }
    }
}
