//! The state of one function while it is rewritten: its plan, its slots and its temporaries.

use swc_common::{DUMMY_SP, Mark, SyntaxContext};
use swc_ecma_ast::*;

use super::{build::*, names::Names};
use crate::{
    analysis::{Arguments, Plan, Shape},
    syntax::{
        function::FunctionView,
        pattern::{bound_names, simple_name},
    },
};

pub struct Frame<'a> {
    pub plan: &'a Plan,
    pub kind: Kind,
    pub typed: bool,
    /// One for each parameter, or, where a generator binds eagerly, for each name in them.
    pub slots: Vec<Slot>,
    /// The last slot takes the remaining arguments as an array.
    pub has_rest: bool,
    /// The variable that holds this very closure.
    pub capture: Option<Ident>,
    /// The conditionals around the expression that is being split.
    pub branches: usize,
    names: &'a Names<'a>,
    /// Keeps the generated names apart in a host that renames by binding.
    context: SyntaxContext,
    temporaries: Vec<Ident>,
}

/// The signature of the function, but for its parameters.
pub struct Kind {
    pub is_arrow: bool,
    pub is_async: bool,
    pub is_generator: bool,
    pub is_generic: bool,
    pub return_type: Option<Box<TsTypeAnn>>,
}

/// A variable that carries an argument from a jump to the next round.
pub struct Slot {
    pub carrier: Ident,
    /// The carrier is the parameter itself, which no jump changes.
    pub is_shared: bool,
    /// Jumps apply it themselves, where an engine can often see that there is no need.
    pub constant_default: Option<Expr>,
}

impl Slot {
    fn new(carrier: Ident) -> Self {
        Self { carrier, is_shared: false, constant_default: None }
    }
}

impl<'a> Frame<'a> {
    pub fn new(plan: &'a Plan, function: FunctionView, names: &'a Names<'a>, typed: bool) -> Self {
        let FunctionView {
            params, is_arrow, is_async, is_generator, is_generic, return_type, ..
        } = function;
        let kind = Kind {
            is_arrow,
            is_async,
            is_generator,
            is_generic,
            return_type: return_type.cloned().map(Box::new),
        };
        let context = SyntaxContext::empty().apply_mark(Mark::new());
        let has_rest = !plan.binds_eagerly && params.last().is_some_and(|last| last.is_rest());
        let (slots, temporaries) = (Vec::new(), Vec::new());
        let mut frame = Self {
            plan,
            kind,
            typed,
            slots,
            has_rest,
            capture: None,
            branches: 0,
            names,
            context,
            temporaries,
        };

        frame.slots = match plan.binds_eagerly {
            true => {
                let names = params.iter().flat_map(|param| bound_names(param));
                names.enumerate().map(|(index, _)| Slot::new(frame.numbered("_x", index))).collect()
            }
            false => {
                params.iter().enumerate().map(|(index, param)| frame.slot(index, param)).collect()
            }
        };
        frame
    }

    fn slot(&self, index: usize, param: &Pat) -> Slot {
        if let (Shape::Inline(inline), Some(name)) = (&self.plan.shape, simple_name(param))
            && inline.shared_parameters.contains(&name.sym)
        {
            return Slot { is_shared: true, ..Slot::new(name.clone()) };
        }
        let carrier = if param.is_rest() { self.name("_rest") } else { self.numbered("_x", index) };
        // `arguments` must not see a default as passed.
        let default = param.as_assign().filter(|_| *self.arguments() == Arguments::Unused);
        let constant_default = simple_name(param).and(default).map(|default| &*default.right);
        Slot { constant_default: constant_default.cloned(), ..Slot::new(carrier) }
    }

    pub fn arguments(&self) -> &'a Arguments {
        match &self.plan.shape {
            Shape::Stepped(stepped) => &stepped.arguments,
            Shape::Inline(_) => &Arguments::Unused,
        }
    }

    /// The slots that take one argument each.
    pub fn fixed_slots(&self) -> usize {
        self.slots.len() - usize::from(self.has_rest)
    }

    pub fn numbered(&self, stem: &'static str, index: usize) -> Ident {
        Ident::new(self.names.nth(stem, index), DUMMY_SP, self.context)
    }

    pub fn name(&self, stem: &'static str) -> Ident {
        self.numbered(stem, 0)
    }

    fn declared(&mut self, name: Ident) -> Ident {
        if !self.temporaries.iter().rev().any(|known| known.sym == name.sym) {
            self.temporaries.push(name.clone());
        }
        name
    }

    /// A name that the function will declare at its top.
    pub fn temporary(&mut self, stem: &'static str) -> Ident {
        self.declared(self.name(stem))
    }

    /// The variable for the argument at `index`, even past the last parameter.
    pub fn carrier(&mut self, index: usize) -> Ident {
        match self.slots[..self.fixed_slots()].get(index) {
            Some(slot) => slot.carrier.clone(),
            None => self.declared(self.numbered("_x", index)),
        }
    }

    pub fn receiver(&mut self) -> Ident {
        match self.plan.receiver_varies {
            true => self.name("_receiver"),
            false => self.temporary("_receiver"),
        }
    }

    /// `var _left, _callee;`
    pub fn declare_temporaries(&self) -> Option<Stmt> {
        let untyped = |name| declarator(binding(name, self.typed.then(any)), None);
        declare(VarDeclKind::Var, self.temporaries.iter().map(untyped).collect())
    }

    /// `_receiver = this` and `_nextTarget = new.target`, where they change between rounds.
    pub fn first_implicits(&self) -> Vec<VarDeclarator> {
        let new_target = MetaPropExpr { span: DUMMY_SP, kind: MetaPropKind::NewTarget };
        let target = (!self.plan.new_target_uses.is_empty())
            .then(|| variable(&self.name("_nextTarget"), new_target.into()));
        let receiver = self.plan.receiver_varies.then(|| variable(&self.name("_receiver"), this()));
        receiver.into_iter().chain(target).collect()
    }

    /// `name = original`. Without an annotation tsc would widen the type, and would not trust a call
    /// through `name` to assert or never to return.
    pub fn copy(&self, name: &Ident, original: &Ident) -> VarDeclarator {
        declarator(binding(name, self.typed.then(|| type_of(original))), read(original))
    }

    /// `_target = _nextTarget`
    pub fn round_target(&self) -> Option<VarDeclarator> {
        let is_used = !self.plan.new_target_uses.is_empty();
        is_used.then(|| self.copy(&self.name("_target"), &self.name("_nextTarget")))
    }

    /// `expr as ty`, if the output is type-checked.
    pub fn cast(&self, expr: Expr, ty: fn() -> TsType) -> Expr {
        if self.typed { cast(expr, ty()) } else { expr }
    }

    /// `(expr as any)`, ready for a call or a property access.
    pub fn untyped(&self, expr: Expr) -> Expr {
        if self.typed { paren(cast(expr, any())) } else { expr }
    }

    /// `return;`, in a way that suits any return type.
    pub fn return_nothing(&self) -> Stmt {
        returns(self.typed.then(|| cast(undefined(), never())))
    }

    /// `(function () { return this; })`, which gives the global object or a box in sloppy code.
    pub fn this_reader(&self) -> Expr {
        let this_param = self.typed.then(|| this_parameter(any()));
        paren(Function { this_param, ..function(Vec::new(), vec![returns(this())]) }.into())
    }
}
