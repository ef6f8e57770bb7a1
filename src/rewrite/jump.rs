//! Turns one self call into a jump, in the order of a call: receiver, callee, arguments.
//!
//! With a guard, `return this.next.m(a)` becomes
//!
//! ```js
//! _receiver = this.next; _callee = _receiver.m; _x = a;
//! if (_callee !== _self) { return /* _callee, called on _receiver with _x */; }
//! _again = true; continue _function;
//! ```

use swc_common::{DUMMY_SP, util::take::Take};
use swc_ecma_ast::*;

use super::{arguments::Passed, build::*, frame::Frame};
use crate::{
    analysis::{Jump, Shape},
    syntax::{call::Via, is_constant, peel, unwrapped_mut},
};

/// What stood around the call.
#[derive(Clone, Copy)]
enum Resumed {
    No,
    Awaited,
    Delegated,
}

struct Builder<'f, 'a> {
    frame: &'f mut Frame<'a>,
    stmts: Vec<Stmt>,
    resumed: Resumed,
    is_returned: bool,
}

impl Frame<'_> {
    pub fn jump(&mut self, expr: Expr, jump: Jump, is_returned: bool) -> Vec<Stmt> {
        let (call, resumed) = match expr {
            Expr::Await(AwaitExpr { arg, .. }) => (peeled(*arg), Resumed::Awaited),
            Expr::Yield(YieldExpr { arg: Some(arg), .. }) => (peeled(*arg), Resumed::Delegated),
            call => (call, Resumed::No),
        };
        let mut builder = Builder { frame: self, stmts: Vec::new(), resumed, is_returned };
        builder.build(call, jump);
        builder.stmts
    }
}

impl Builder<'_, '_> {
    fn build(&mut self, call: Expr, Jump { via, guarded }: Jump) {
        let (callee, is_optional, mut passed) = dismantle(call);
        let name = callee.is_ident().then(|| callee.clone()).filter(|_| !guarded);
        let mut has_receiver;
        if via == Via::Direct {
            has_receiver = self.callee(callee, is_optional, guarded, true);
        } else {
            let Ok((method, object_is_optional)) = into_member(callee) else { return };
            self.callee(peeled(*method.obj), object_is_optional, guarded, false);
            if guarded {
                // A callee that is no function fails here, before the arguments run.
                let callee = self.frame.temporary("_callee");
                self.keep_unless_nullish("_left", member(read(&callee), method.prop), is_optional);
            }
            has_receiver = false;
            if let Some(receiver) = passed.take_receiver(via) {
                has_receiver = self.receiver(receiver, guarded);
            }
        }
        if guarded {
            passed = self.frame.spill(passed, &mut self.stmts);
            self.guard(passed.clone(), has_receiver);
        }
        self.frame.store(passed, name, &mut self.stmts);
        self.implicits(has_receiver);
        self.repeat();
    }

    /// Evaluates `f` or `a.m` as far as anyone could tell. True if `_receiver` now holds `a`.
    fn callee(&mut self, callee: Expr, is_optional: bool, guarded: bool, gives_this: bool) -> bool {
        let (function, has_receiver) = match into_member(callee) {
            Err(_) if !guarded => return false,
            Err(name) => (name, false),
            Ok((MemberExpr { obj, prop, .. }, object_is_optional)) => {
                let object = self.unchained(*obj);
                let needs_object = guarded || self.frame.plan.receiver_varies;
                if object_is_optional || (gives_this && needs_object) {
                    let receiver = self.save_receiver(object, object_is_optional);
                    (member(self.frame.untyped(read(&receiver)), prop), true)
                } else {
                    (member(object, prop), false)
                }
            }
        };
        match guarded {
            true => self.keep_unless_nullish("_callee", function, is_optional),
            // Reading a private method checks that the receiver has it.
            false => self.stmts.push(effect(function)),
        }
        has_receiver
    }

    /// Turns each `?.` in `a?.b.c` into a test, and returns what is left to evaluate.
    fn unchained(&mut self, link: Expr) -> Expr {
        match link {
            Expr::TsNonNull(TsNonNullExpr { expr, .. })
                if peel(&expr).is_opt_chain() && !expr.is_paren() =>
            {
                self.unchained(*expr)
            }
            Expr::OptChain(OptChainExpr { optional, base, .. }) => match *base {
                OptChainBase::Member(MemberExpr { obj, prop, .. }) => {
                    let mut object = self.unchained(*obj);
                    if optional {
                        let receiver = self.save_receiver(object, true);
                        object = self.frame.untyped(read(&receiver));
                    }
                    member(object, prop)
                }
                OptChainBase::Call(OptCall { callee, args, .. }) => {
                    call(self.unchained(*callee), args)
                }
                #[cfg(swc_ast_unknown)]
                _ => Expr::dummy(),
            },
            other => other,
        }
    }

    fn save_receiver(&mut self, object: Expr, is_optional: bool) -> Ident {
        let receiver = self.frame.receiver();
        let object = self.frame.cast(nameless(object, self.frame.typed), any);
        self.assign_unless_nullish(&receiver, object, is_optional);
        receiver
    }

    fn keep_unless_nullish(&mut self, stem: &'static str, value: Expr, is_optional: bool) {
        let name = self.frame.temporary(stem);
        self.assign_unless_nullish(&name, value, is_optional);
    }

    fn assign_unless_nullish(&mut self, name: &Ident, value: Expr, is_optional: bool) {
        let stmt = match is_optional {
            true => when(is_nullish(assign(name, value), name), self.leave(undefined()), None),
            false => set(name, value),
        };
        self.stmts.push(stmt);
    }

    /// Evaluates the first argument of `call` or `apply`. True if `_receiver` now holds it.
    fn receiver(&mut self, receiver: Expr, guarded: bool) -> bool {
        let is_needed = guarded || self.frame.plan.receiver_varies;
        if is_needed {
            self.save_receiver(receiver, false);
        } else if !is_constant(&receiver) && !self.is_own_this(&receiver) {
            self.stmts.push(effect(receiver));
        }
        is_needed
    }

    /// In an arrow, `this` can throw: a constructor has none before `super()`.
    fn is_own_this(&self, expr: &Expr) -> bool {
        peel(expr).is_this() && !self.frame.kind.is_arrow
    }

    fn guard(&mut self, passed: Passed, has_receiver: bool) {
        let callee = read(&self.frame.temporary("_callee"));
        let receiver = if has_receiver { read(&self.frame.receiver()) } else { undefined() };
        // `_callee.call(…)` would ask the callee for `call`, which the original never did.
        let builtin = |method| {
            let function = paren(function(Vec::new(), Vec::new()).into());
            property(self.frame.untyped(function), method)
        };
        let other = match passed {
            Passed::List(args) if !has_receiver => call(callee.clone(), args),
            Passed::List(args) => {
                let args = [receiver.into()].into_iter().chain(args);
                call_method(builtin("call"), "call", callee.clone(), args)
            }
            list => {
                let args = [receiver.into(), list.into_array(self.frame).into()];
                call_method(builtin("apply"), "call", callee.clone(), args)
            }
        };
        let itself = self.frame.capture.as_ref().map_or_else(undefined, read);
        self.stmts.push(when(binary(callee, op!("!=="), itself), self.leave(other), None));
    }

    /// Ends the function with `value` in the place of the call.
    fn leave(&self, value: Expr) -> Vec<Stmt> {
        let is_nothing = is_constant(&value);
        let arg = |value| Box::new(self.frame.untyped(value));
        let value = match self.resumed {
            Resumed::No | Resumed::Awaited if is_nothing => {
                return vec![self.frame.return_nothing()];
            }
            Resumed::No => value,
            Resumed::Awaited => AwaitExpr { span: DUMMY_SP, arg: arg(value) }.into(),
            Resumed::Delegated => {
                YieldExpr { span: DUMMY_SP, arg: Some(arg(value)), delegate: true }.into()
            }
        };
        match self.is_returned {
            true => vec![returns(self.frame.cast(value, never))],
            false => vec![effect(value), self.frame.return_nothing()],
        }
    }

    /// Sets the `this` and the `new.target` of the next round.
    fn implicits(&mut self, has_receiver: bool) {
        let frame = &*self.frame;
        let boxes = matches!(&frame.plan.shape, Shape::Inline(inline) if inline.boxes_receiver);
        let receiver = frame.name("_receiver");
        let next = match (has_receiver, boxes) {
            _ if !frame.plan.receiver_varies => None,
            (true, false) => None,
            (false, false) => Some(frame.cast(undefined(), any)),
            (true, true) => Some(call_method(frame.this_reader(), "call", read(&receiver), [])),
            (false, true) => Some(call(frame.this_reader(), [])),
        };
        self.stmts.extend(next.map(|next| set(&receiver, next)));
        if !frame.plan.new_target_uses.is_empty() {
            self.stmts.push(set(&frame.name("_nextTarget"), frame.cast(undefined(), any)));
        }
    }

    fn repeat(&mut self) {
        let frame = &*self.frame;
        let is_inline = matches!(frame.plan.shape, Shape::Inline(_));
        if !(is_inline && frame.typed) {
            self.stmts.push(set(&frame.name("_again"), boolean(true)));
        }
        self.stmts.push(match is_inline {
            true => ContinueStmt { span: DUMMY_SP, label: Some(frame.name("_function")) }.into(),
            false => frame.return_nothing(),
        });
    }
}

fn peeled(mut expr: Expr) -> Expr {
    while let Some(inner) = unwrapped_mut(&mut expr) {
        expr = inner.take();
    }
    expr
}

/// The callee, whether the call is `?.()`, and the arguments.
fn dismantle(call: Expr) -> (Expr, bool, Passed) {
    let (callee, is_optional, passed) = match call {
        Expr::Call(CallExpr { callee: Callee::Expr(callee), args, .. }) => {
            (callee, false, Passed::List(args))
        }
        Expr::TaggedTpl(tagged) => (tagged.tag, false, Passed::Template(tagged.tpl)),
        Expr::OptChain(OptChainExpr { optional, base, .. }) => {
            let OptCall { callee, args, .. } = base.call().unwrap_or_default();
            (callee, optional, Passed::List(args))
        }
        other => (other.into(), false, Passed::List(Vec::new())),
    };
    (peeled(*callee), is_optional, passed)
}

/// The member expression, and whether it is `a?.b`.
fn into_member(mut expr: Expr) -> Result<(MemberExpr, bool), Expr> {
    let member = match &mut expr {
        Expr::Member(member) => Some((member.take(), false)),
        Expr::OptChain(chain) => {
            chain.base.as_mut_member().map(|member| (member.take(), chain.optional))
        }
        _ => None,
    };
    member.ok_or(expr)
}
