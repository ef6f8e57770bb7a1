//! When the body can move into an inner function. Each rule shows what would break without it.

use std::collections::BTreeSet;

use swc_common::Span;

use super::Looping;
use crate::{
    analysis::{
        plan::{Arguments, Carried, FirstArguments, Form, Receiver, Stepped},
        reason::{Reason, Unsupported},
        scopes::facts::{Facts, SelfCall},
    },
    syntax::call::Via,
};

impl Looping<'_> {
    pub(super) fn stepped(&self, mut carried: Carried) -> Result<(Form, Carried), Reason> {
        // `(a = new.target) => …` runs before the step has declared what stands for it.
        if self.facts.new_target.in_parameters {
            return Err(Reason::Unsupported(Unsupported::Parameters));
        }
        let stepped = Stepped {
            is_arrow: self.step_is_arrow(),
            restores_callee: self.file.may_read_callee(self.function, self.facts),
            drops_later_results: self.drops_a_closing_value(),
            has_closures: self.facts.contains.closure,
        };
        if let Some(span) = self.lost_in(&stepped).or_else(|| self.type_lost_in(&stepped)) {
            return Err(Reason::Unsupported(Unsupported::Step(span)));
        }
        if let Some(write) = self.patched_method(&stepped) {
            return Err(Reason::PatchedCall(write));
        }
        if let Some(call) = self.other_recursion() {
            return Err(Reason::WouldDeepen(call));
        }

        carried.arguments = self.carried_arguments();
        // The step takes the type of its `this` from that of a variable.
        if self.is_typed() && !stepped.is_arrow && carried.receiver == Receiver::Same {
            carried.receiver = Receiver::Varies;
        }
        // A suspended generator holds on to the first value of a parameter that a closure keeps.
        if self.function.is_generator && carried.first_arguments == FirstArguments::InCarriers {
            carried.first_arguments = FirstArguments::Copied;
        }
        Ok((Form::Stepped(stepped), carried))
    }

    /// An arrow brings `this` and `super` along, but has no `arguments` and cannot yield.
    fn step_is_arrow(&self) -> bool {
        let Facts { this, this_type, arguments, uses_super, contains, locals, .. } = self.facts;
        let can_be_arrow = self.file.survey.es2015
            && !self.function.is_generator
            && !self.receiver().varies()
            && !arguments.is_used()
            && !self.repeats_a_parameter();
        // swc lowers these wrongly, and the same in a `function` rightly:
        //     () => { return { m() { super.p; } }; }
        //     async (b, a = b) => { var b; }
        let upsets_swc =
            contains.hidden_variables || locals.iter().any(|local| local.redeclares_parameter);
        let wants_arrow =
            uses_super.is_some() || this_type.is_some() || (this.is_used() && !upsets_swc);
        self.function.is_arrow || (can_be_arrow && wants_arrow)
    }

    /// What the step could not provide.
    fn lost_in(&self, stepped: &Stepped) -> Option<Span> {
        let Facts { new_target, arguments, locals, uses_super, .. } = self.facts;
        // `function f(arguments) {}` has no `arguments` object to read `callee` from or to pass on.
        let hides_arguments = (stepped.restores_callee || self.is_typed())
            && locals.iter().any(|local| local.name() == "arguments");
        // If `return()` ran `finally { yield* g(); }`, the end of that step would end the generator.
        let closes_early = self.positions.recursive_finally.filter(|_| self.function.is_generator);
        // The loop drops the results of all later steps or of none.
        let drops_some =
            stepped.drops_later_results && !self.jumps.iter().all(|jump| self.drops(jump));

        // swc's lowering drops the result of `async () => super.a`.
        let loses_super = !stepped.is_arrow || (self.function.is_async && !self.function.is_arrow);

        (uses_super.filter(|_| loses_super))
            .or_else(|| self.miscompiled_by_swc())
            .or(new_target.uses.first().copied().filter(|_| new_target.needs_its_keyword))
            .or(arguments.uses.first().copied().filter(|_| hides_arguments))
            .or(closes_early)
            .or(self.positions.yielding_finally.filter(|_| drops_some))
    }

    /// What swc lowers rightly in the function, and wrongly in its step.
    fn miscompiled_by_swc(&self) -> Option<Span> {
        // It gives both of `function (a) { { function a() {} } }` one new name.
        let mut locals = self.facts.locals.iter();
        let hoisted = locals.find(|local| local.declared.hoisted && local.redeclares_parameter);
        // It declares its variable for `{ m() { super.a; } }` in the next function, here a collector.
        let collects = |jump: &&&SelfCall| self.is_typed() || jump.site.arguments.is_none();
        let collector =
            self.jumps.iter().find(collects).filter(|_| self.facts.contains.object_with_super);
        hoisted.map(|local| local.ident.span).or(collector.map(|jump| jump.span))
    }

    /// The loop calls `_step.call(this)` or `_step.apply(this, arguments)`.
    fn patched_method(&self, stepped: &Stepped) -> Option<Span> {
        let Facts { this, arguments, .. } = self.facts;
        let methods =
            [(Via::Call, this.is_used() && !stepped.is_arrow), (Via::Apply, arguments.is_used())];
        let mut used = methods.into_iter().filter(|&(_, is_used)| is_used);
        used.find_map(|(via, _)| self.file.property_writes().to_builtin(via))
    }

    fn carried_arguments(&self) -> Arguments {
        let counts = self.jumps.iter().map(|jump| jump.site.arguments.as_ref().map(Vec::len));
        match counts.collect::<Option<BTreeSet<_>>>() {
            _ if !self.facts.arguments.is_used() => Arguments::Unused,
            // tsc would compare each count with the step's parameters.
            Some(counts) if !self.is_typed() => Arguments::Counted(Vec::from_iter(counts)),
            _ => Arguments::Listed,
        }
    }
}
