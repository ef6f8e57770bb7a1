//! The inline form, which is Babel's: the body sits in a labelled loop.
//!
//! ```js
//! function gcd(_x, _x2) {
//!   var _again = true;
//!   _function: while (_again) { var a = _x, b = _x2; _again = false; /* body */ }
//! }
//! ```
//!
//! tsc must see that the loop never just ends, so TypeScript gets `while (true)`, and a way out
//! if the body can reach its end.

use swc_common::DUMMY_SP;
use swc_ecma_ast::*;

use super::{
    build::*,
    frame::{Frame, Slot},
    signature::{Signature, typed_as},
};
use crate::{
    analysis::Inline,
    syntax::{is_anonymous_definition, pattern::bound_names},
};

impl Frame<'_> {
    pub fn inline(&self, inline: &Inline, signature: Signature, body: Vec<Stmt>) -> Vec<Stmt> {
        let again = self.name("_again");
        let mut round = self.bind_round(inline, signature.patterns);
        round.extend((!self.typed).then(|| set(&again, boolean(false))));
        round.extend(body);
        if self.typed && inline.falls_off {
            // A declared return type wants a `return`; an inferred one must keep its `undefined`.
            round.push(match self.kind.return_type {
                Some(_) => self.return_nothing(),
                None => BreakStmt { span: DUMMY_SP, label: None }.into(),
            });
        }
        let repeat = repeat(if self.typed { boolean(true) } else { read(&again) }, round);
        let label = self.name("_function");

        let mut first = signature.setup;
        first.extend(self.first_implicits());
        first.extend((!self.typed).then(|| variable(&again, boolean(true))));
        let mut stmts = Vec::from_iter(self.declare_temporaries());
        stmts.extend(declare(VarDeclKind::Var, first));
        stmts.push(LabeledStmt { span: DUMMY_SP, label, body: repeat.into() }.into());
        stmts
    }

    /// What a call does before the body runs.
    fn bind_round(&self, inline: &Inline, patterns: Vec<Pat>) -> Vec<Stmt> {
        let receiver = || self.copy(&self.name("_this"), &self.name("_receiver"));
        let mut bindings = Vec::from_iter(self.plan.receiver_varies.then(receiver));
        bindings.extend(self.round_target());
        let slots = patterns.into_iter().zip(&self.slots).filter(|(_, slot)| !slot.is_shared);
        bindings.extend(slots.map(|(pattern, slot)| self.bind(pattern, slot)));
        let resets = inline.resets.iter();

        if self.typed {
            // tsc narrows a parameter that is never assigned as it does a constant.
            let declare_one = |binding: VarDeclarator| {
                let is_written = |name: &&Ident| inline.written_parameters.contains(&name.sym);
                let is_variable = bound_names(&binding.name).iter().any(is_written);
                declare(
                    if is_variable { VarDeclKind::Let } else { VarDeclKind::Const },
                    vec![binding],
                )
            };
            let resets = resets.map(|name| set(name, cast(undefined(), any())));
            return bindings.into_iter().filter_map(declare_one).chain(resets).collect();
        }
        let lexical =
            if inline.fresh_bindings { std::mem::take(&mut bindings) } else { Vec::new() };
        bindings.extend(resets.map(|name| variable(name, undefined())));
        declare(VarDeclKind::Let, lexical)
            .into_iter()
            .chain(declare(VarDeclKind::Var, bindings))
            .collect()
    }

    /// `a = _x`, or `{ a } = _x === void 0 ? fallback : _x`
    fn bind(&self, pattern: Pat, Slot { carrier, constant_default, .. }: &Slot) -> VarDeclarator {
        let ty = self.round_type(&pattern, carrier);
        match pattern {
            Pat::Rest(RestPat { arg, .. }) => declarator(typed_as(*arg, ty), read(carrier)),
            Pat::Assign(AssignPat { left, .. }) if constant_default.is_some() => {
                declarator(typed_as(*left, ty), read(carrier))
            }
            // `{ _: k = () => {} } = { _: _x }` names the function `k`, which `?:` would not.
            Pat::Assign(default) if is_anonymous_definition(&default.right) => {
                let value = typed_as(default.into(), None).into();
                let pair = KeyValuePatProp { key: IdentName::from("_").into(), value };
                let props = vec![ObjectPatProp::KeyValue(pair)];
                let holder = ObjectPat { span: DUMMY_SP, props, optional: false, type_ann: None };
                declarator(holder.into(), object("_", read(carrier)))
            }
            Pat::Assign(AssignPat { left, right, .. }) => {
                let is_missing = binary(read(carrier), op!("==="), undefined());
                declarator(typed_as(*left, ty), conditional(is_missing, *right, read(carrier)))
            }
            pattern => declarator(typed_as(pattern, ty), read(carrier)),
        }
    }
}
