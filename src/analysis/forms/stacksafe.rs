//! When the self calls of a function can wait on the heap, and what its twin then needs.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_common::Span;

use crate::{
    analysis::{
        calls::reach::Reach,
        file::File,
        plan::{NativeBody, SafeCall, Twin},
        reason::{Reason, Unsafe, Unsupported},
        scopes::facts::{Capture, Facts, Local},
    },
    syntax::function::FunctionView,
};

/// Each marked function has its body twice, so one inside another doubles again.
const DEEPEST_NESTING: usize = 4;

/// A function that is to get a twin.
pub struct Twinning<'a> {
    pub file: &'a File<'a>,
    pub function: &'a FunctionView<'a>,
    pub facts: &'a Facts,
    pub reach: &'a Reach,
    /// Where its class or object can be captured.
    pub home: Option<Capture>,
    /// The number of marked functions in one another here, itself included.
    pub nesting: usize,
}

impl Twinning<'_> {
    pub fn twin(&self) -> Result<Twin, Reason> {
        if self.function.is_async {
            return Err(Reason::Unsafe(Unsafe::Async));
        }
        if let Some(span) = self.lost_in_a_copy() {
            return Err(Reason::Unsupported(Unsupported::Twin(span)));
        }
        let is_kept = |local: &&Local| {
            local.declared.parameter && local.captured && !local.captured_in_parameters
        };
        let kept_parameters: Vec<_> =
            self.facts.locals.iter().filter(is_kept).map(|local| local.ident.clone()).collect();
        Ok(Twin {
            body: self.native_body(),
            home: self.home.clone().filter(|_| self.reach.uses_super.is_some()),
            // The hand-over clears the kept parameters, and with them the first level's `arguments`.
            maps_arguments: self.facts.shows_aliases()
                || (!self.facts.strict && !kept_parameters.is_empty()),
            restores_callee: self.file.may_read_callee(self.function, self.facts),
            kept_parameters,
            unwinding: self.reach.unwinding,
        })
    }

    /// The calls of array methods that lead to a self call in a callback.
    pub fn iterations(&self) -> FxHashMap<Span, SafeCall> {
        let Facts { kept, contains, .. } = self.facts;
        let open: FxHashSet<_> = kept.iter().map(|kept| kept.closure).collect();
        let plan = |(&call, callback): (&Span, &Option<Span>)| {
            let is_closed =
                callback.is_some_and(|span| !open.contains(&span)) && !contains.jsx_in_closure;
            (call, SafeCall::WithCallback { is_closed })
        };
        self.reach.iterations.iter().map(plan).collect()
    }

    /// What would mean something else in the twin.
    fn lost_in_a_copy(&self) -> Option<Span> {
        let Reach {
            uses_super,
            rebinds_arguments,
            names_yield,
            yield_as_key,
            template_in_parameters,
            ..
        } = *self.reach;
        let locals = &self.facts.locals;
        // A generator cannot say `yield` for a variable. Only its own can be renamed, and not where
        // that could rename a function too: `yield = function () {}`.
        let own = || locals.iter().filter(|local| local.name() == "yield");
        let may_name_one = self.facts.contains.closure && own().any(|local| local.written);
        let is_renamable = own().next().is_some() && !may_name_one;
        let outer_yield = names_yield.filter(|_| !is_renamable);
        // In `(a, get = () => a) => { a++; … }` the twin would write a copy of `a`.
        let split = locals.iter().find(|local| local.captured_in_parameters && local.written);
        let hoisted = self.seen_outside_its_block();
        (uses_super.filter(|_| self.home.is_none()))
            .or(rebinds_arguments)
            .or(outer_yield.or(yield_as_key))
            .or(split.or(hoisted).map(|local| local.ident.span))
            .or(template_in_parameters)
            .or((self.nesting > DEEPEST_NESTING).then(|| self.function.span.shrink_to_lo()))
    }

    /// Lowering a generator moves the function of a block to the top, where other code would see it.
    ///
    /// ```js
    /// log(g); // undefined, or a parameter
    /// { function g() {} }
    /// ```
    fn seen_outside_its_block(&self) -> Option<&Local> {
        let functions: FxHashSet<_> = self.facts.functions.iter().collect();
        self.facts.locals.iter().find(|local| {
            let declared = local.declared;
            let is_in_a_block = declared.hoisted
                || (self.facts.strict
                    && declared.functions == 0
                    && functions.contains(local.name()));
            is_in_a_block && (local.used || local.redeclares_parameter)
        })
    }

    fn native_body(&self) -> NativeBody {
        // The body goes in a `try` block, which rejects `function g() {} var g;`.
        let clashes = self.facts.locals.iter().any(|local| {
            let declared = local.declared;
            declared.functions > 1
                || (declared.functions == 1
                    && (declared.var || declared.hoisted || local.redeclares_parameter))
        });
        // The twin's copy of the defaults stands in the body.
        let clashes = clashes
            || (!self.function.params.iter().all(|param| param.is_ident())
                && self.facts.body_hides_from(&self.function.params));
        // Each copy of tag`text` would have a strings array of its own.
        match (clashes, self.reach.has_template) {
            (false, false) => NativeBody::Runs,
            (false, true) if self.file.survey.typed => NativeBody::IsOnlyChecked,
            _ => NativeBody::IsDropped,
        }
    }
}
