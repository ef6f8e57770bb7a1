//! When the body can sit directly in a loop. Each rule shows a program that would break without it.

use rustc_hash::FxHashSet;

use super::Looping;
use crate::{
    analysis::{
        plan::{Carried, Closures, FirstArguments, Form, Inline, Receiver},
        reason::Reason,
        scopes::facts::{Facts, Local},
    },
    syntax::call::Via,
};

impl Looping<'_> {
    /// Nothing if the form is not exact. An error if it is, and still no form would do.
    pub(super) fn inline(&self, mut carried: Carried) -> Option<Result<(Form, Carried), Reason>> {
        let Facts { this, locals, strict, .. } = self.facts;
        let is_exact = !self.needs_a_real_call()
            && !self.drops_a_closing_value()
            && !self.has_function_named_as_parameter()
            && !self.has_hidden_variables()
            && !self.has_declaration_that_tsc_rejects()
            && locals.iter().all(|local| self.survives_in_a_block(local));
        if !is_exact {
            return None;
        }
        let argument_reads = self.stand_in_for_arguments(&mut carried)?;
        if carried.receiver.varies() && !strict {
            carried.receiver = Receiver::VariesBoxed;
        }
        let is_plain = self.is_plain();
        if !is_plain && carried.first_arguments != FirstArguments::Bound {
            carried.shared_parameters = self.shared_parameters();
        }

        let closures = self.closures(&carried)?;
        // With `var`, a default could read a later parameter in place of throwing.
        let is_lexical = self.is_typed()
            || !self.has_simple_parameters()
            || !matches!(closures, Closures::Pinned(_));
        if is_lexical && !self.can_declare_with_let() {
            return None;
        }
        let names = |wanted: fn(&Local) -> bool| locals.iter().filter(move |local| wanted(local));
        let mut inline = Inline {
            // tsc would think that `while (_again)` can end without a result.
            has_flag: !self.file.settings.checks_types,
            is_lexical,
            closures,
            resets: names(|local| local.declared.var && !local.redeclares_parameter)
                .map(|local| local.ident.clone())
                .collect(),
            written_parameters: names(|local| local.declared.parameter && local.written)
                .map(|local| local.name().clone())
                .collect(),
            this_uses: if carried.receiver.varies() { this.uses.clone() } else { Vec::new() },
            argument_reads,
            falls_off: self.positions.falls_off,
        };
        Some(self.fit_frame(&mut inline, &mut carried).map(|()| (Form::Inline(inline), carried)))
    }

    /// A plain function keeps Babel's shape, in which even an unchanged parameter has a carrier.
    fn is_plain(&self) -> bool {
        !self.is_typed()
            && self.has_simple_parameters()
            && self.facts.locals.iter().all(|local| local.declared.parameter && !local.captured)
    }

    /// Only a call makes a new `this` where no variable can stand for it.
    ///
    /// ```js
    /// function g() { return this.next ? g.call(this.next) : <this.View />; }
    /// ```
    fn needs_a_real_call(&self) -> bool {
        let Facts { this, new_target, strict, .. } = self.facts;
        let varies = self.receiver().varies();
        // The jump boxes a sloppy receiver with the built-in `call`.
        let boxes = varies && !strict && self.jumps.iter().any(|jump| !jump.site.is_plain);
        new_target.needs_its_keyword
            || (varies && this.needs_its_keyword)
            || (boxes && self.file.property_writes().to_builtin(Via::Call).is_some())
    }

    /// Compilers keep the parts of a class, an enum or an object with `super` in variables of the
    /// enclosing function. All rounds would share them.
    ///
    /// ```js
    /// class K { #v = 7; }
    /// var _v = new WeakMap(); // by tsc: the next round's map replaces this one
    /// ```
    fn has_hidden_variables(&self) -> bool {
        self.facts.contains.hidden_variables
    }

    /// In `function f(a) { { function a() {} } }` the inner function does not hoist over a parameter.
    /// It would over a variable, even in a class once tsc has moved the method out of it.
    fn has_function_named_as_parameter(&self) -> bool {
        let functions: FxHashSet<_> = self.facts.functions.iter().collect();
        self.parameters().any(|parameter| functions.contains(parameter.name()))
    }

    /// `while (true) { function g() {} }` is an error for tsc's ES5 target.
    fn has_declaration_that_tsc_rejects(&self) -> bool {
        self.is_typed() && self.facts.locals.iter().any(|local| local.declared.functions > 0)
    }

    /// Whether a declaration means the same in a block that runs once a round.
    fn survives_in_a_block(&self, local: &Local) -> bool {
        let declared = local.declared;
        let is_alone = !declared.var && !local.redeclares_parameter;
        match declared.functions {
            // `var arguments` starts as the object of the call.
            _ if local.name() == "arguments" => false,
            // swc takes the `var` in `catch (e) { var e; }` for the parameter, and so would its reset.
            _ if declared.in_catch => false,
            // After `{ function g() {} }`, `g` needs a reset if the code is sloppy, and must not get
            // one if it is strict.
            _ if declared.hoisted => is_alone && declared.functions == 0 && !local.used,
            0 => true,
            // When tsc lowers a generator it hoists `function g() {}`, so a write to `g` would last.
            _ if declared.functions > 0 && local.written && self.function.is_generator => false,
            // ES5 has no functions in blocks, and a block rejects `function g() {} var g;`.
            1 => is_alone && self.file.survey.es2015,
            _ => false,
        }
    }

    /// `let` rejects `(a, a)`, `(let)` and `(a) { var a }`.
    fn can_declare_with_let(&self) -> bool {
        self.file.survey.es2015
            && !self.repeats_a_parameter()
            && self.parameters().all(|local| local.name() != "let")
            && !self.facts.locals.iter().any(|local| local.redeclares_parameter)
            && !self.facts.body_hides_from(&self.function.params)
    }
}
