//! The stepped form: the loop calls an inner function that has the original parameters and body,
//! so the engine does the binding. A jump fills the carriers, sets `_again` and returns.
//!
//! ```js
//! function f(_x) {
//!   var _again = false, _step = (0, function (a) { /* body */ });
//!   var _result = _step(_x);
//!   while (_again) { _again = false; _result = _step(_x); }
//!   return _result;
//! }
//! ```

use swc_common::DUMMY_SP;
use swc_ecma_ast::*;

use super::{
    build::*,
    frame::{Frame, Kind, Slot},
    signature::{Signature, typed_as},
};
use crate::analysis::{Arguments, Stepped};

impl Frame<'_> {
    pub fn stepped(&self, stepped: &Stepped, signature: Signature, body: Vec<Stmt>) -> Vec<Stmt> {
        let (again, result) = (self.name("_again"), self.name("_result"));
        let mut first = signature.setup;
        first.extend(self.first_implicits());
        first.push(variable(&again, boolean(false)));
        if stepped.restores_callee {
            // Only sloppy code has a `this` here, and only sloppy code may touch `callee`.
            let is_sloppy = call(self.this_reader(), []);
            first.push(variable(
                &self.name("_outer"),
                binary(is_sloppy, op!("&&"), callee().into()),
            ));
        }
        // Nameless, or esbuild's `keepNames` would add a call to a helper outside the function.
        let step = nameless(self.step(stepped, signature.patterns, body), self.typed);

        let run = |call: Expr| match self.kind.is_generator {
            true => YieldExpr { span: DUMMY_SP, arg: Some(call.into()), delegate: true }.into(),
            false => call,
        };
        let (mut goes_on, mut last) = (read(&again), read(&result));
        if self.kind.is_async && !self.kind.is_generator {
            // A step that jumps before its first `await` is followed at once, as its call was.
            last = AwaitExpr { span: DUMMY_SP, arg: last.into() }.into();
            goes_on = binary(goes_on, op!("||"), sequence(last.clone(), read(&again)));
        }
        if self.plan.contextually_typed && self.kind.return_type.is_none() {
            last = self.cast(last, any);
        }
        let round =
            vec![set(&again, boolean(false)), set(&result, run(self.call_step(stepped, false)))];
        let declarations = [
            first,
            vec![variable(&self.name("_step"), step)],
            vec![variable(&result, run(self.call_step(stepped, true)))],
        ];
        let declarations =
            declarations.into_iter().filter_map(|all| declare(VarDeclKind::Var, all));
        let rounds = [repeat(goes_on, round), returns(last)];
        self.declare_temporaries().into_iter().chain(declarations).chain(rounds).collect()
    }

    fn step(&self, stepped: &Stepped, patterns: Vec<Pat>, original: Vec<Stmt>) -> Expr {
        let parameter = |(pattern, slot): (Pat, &Slot)| {
            let ty = self.round_type(&pattern, &slot.carrier);
            match pattern {
                // Its carrier holds the array already, and spreading that would run an iterator.
                Pat::Rest(rest) if stepped.arguments == Arguments::Unused => {
                    typed_as(*rest.arg, ty)
                }
                pattern => typed_as(pattern, ty),
            }
        };
        let params = patterns.into_iter().zip(&self.slots).map(parameter).collect();

        let mut stmts =
            Vec::from_iter(declare(VarDeclKind::Var, Vec::from_iter(self.round_target())));
        if stepped.restores_callee {
            let (outer, left) = (self.name("_outer"), callee().into());
            let restore =
                AssignExpr { span: DUMMY_SP, op: op!("="), left, right: read(&outer).into() };
            stmts.push(when(read(&outer), vec![effect(restore.into())], None));
        }
        stmts.extend(original);

        let Kind { is_async, is_generator, .. } = self.kind;
        let return_type = self.kind.return_type.clone().filter(|_| self.typed);
        if stepped.is_arrow {
            let body = Box::new(ArrowFunctionBody::FunctionBody(body(stmts)));
            return ArrowExpr { params, body, is_async, return_type, ..Default::default() }.into();
        }
        let this_type = match self.plan.receiver_varies {
            true => type_of(&self.name("_receiver")),
            false => type_of(&plain("this")),
        };
        let this_param = (self.typed && self.plan.uses_this).then(|| this_parameter(this_type));
        Function { this_param, is_async, is_generator, return_type, ..function(params, stmts) }
            .into()
    }

    fn call_step(&self, stepped: &Stepped, is_first: bool) -> Expr {
        let step = read(&self.name("_step"));
        let receiver = match self.plan.receiver_varies {
            true => Some(read(&self.name("_receiver"))),
            false => (self.plan.uses_this && !stepped.is_arrow).then(this),
        };
        let apply = |list: Expr| {
            let receiver = receiver.clone().unwrap_or_else(undefined);
            call_method(step.clone(), "apply", receiver, [self.cast(list, any).into()])
        };
        let invoke = |args: Vec<Ident>| {
            let args = args.iter().map(|arg| read(arg).into());
            match receiver.clone() {
                Some(receiver) => call_method(step.clone(), "call", receiver, args),
                None => call(step.clone(), args),
            }
        };
        let invoke_with =
            |count| invoke((0..count).map(|index| self.numbered("_x", index)).collect());
        match &stepped.arguments {
            Arguments::Unused => {
                invoke(self.slots.iter().map(|slot| slot.carrier.clone()).collect())
            }
            _ if is_first => apply(plain("arguments").into()),
            Arguments::Listed => apply(read(&self.name("_args"))),
            // `_count === 3 ? _step(_x, _x2, _x3) : _step(_x)`
            Arguments::Counted(counts) => {
                counts[1..].iter().fold(invoke_with(counts[0]), |otherwise, &count| {
                    let is_count = binary(read(&self.name("_count")), op!("==="), number(count));
                    conditional(is_count, invoke_with(count), otherwise)
                })
            }
        }
    }
}

fn callee() -> MemberExpr {
    MemberExpr {
        span: DUMMY_SP,
        obj: plain("arguments").into(),
        prop: IdentName::from("callee").into(),
    }
}
