//! Takes the callee out of a call, so that something else can stand in its place.

use swc_common::{Spanned, util::take::Take};
use swc_ecma_ast::*;

use super::scope::Scope;
use crate::{
    rewrite::build::*,
    syntax::{
        call::{Via, callee_mut, detached, member_mut},
        peel, peel_mut,
    },
};

/// The `f` or `a.m` of a call. Its parts are evaluated in this order, each once.
pub struct Callee {
    /// For each `?.`, what makes the chain end there.
    pub stops: Vec<Expr>,
    /// `_object = a`, or `_object` if a stop has set it.
    pub receiver: Option<Expr>,
    /// `f` or `_object.m`
    pub value: Expr,
}

/// `f` in `f(…)` or `f.call(…)`, and whether a `?.` follows it.
pub fn function_mut(call: &mut Expr, via: Via) -> (&mut Expr, bool) {
    let (callee, is_optional) = callee_mut(call);
    if via == Via::Direct {
        return (peel_mut(callee), is_optional);
    }
    let (method, is_optional) = member_mut(peel_mut(callee)).expect("the method is a member");
    (peel_mut(&mut method.obj), is_optional)
}

impl Scope<'_, '_> {
    /// Leaves the object of `function` hollow.
    pub fn take_callee(&mut self, function: &mut Expr, is_optional: bool) -> Callee {
        let mut callee = Callee { stops: Vec::new(), receiver: None, value: Expr::dummy() };
        if let Some((MemberExpr { obj, prop, .. }, object_is_optional)) = member_mut(function) {
            let hollow = Invalid { span: obj.span() }.into();
            let object = self.unchained(std::mem::replace(obj, hollow), &mut callee.stops);
            let name = self.temporary("_object");
            callee.receiver = Some(match object_is_optional {
                true => self.stop_at(&name, object, &mut callee.stops),
                false => assign(&name, self.types.nameless(object)),
            });
            callee.value = member(read(&name), prop.clone());
        } else {
            callee.value = detached(function).clone();
        }
        if is_optional {
            let (name, receiver) = (self.temporary("_callee"), callee.receiver.take());
            callee.receiver = receiver.is_some().then(|| read(&self.name("_object")));
            let value = after(receiver, callee.value.take());
            callee.value = self.stop_at(&name, value, &mut callee.stops);
        }
        callee
    }

    fn stop_at(&self, name: &Ident, value: Expr, stops: &mut Vec<Expr>) -> Expr {
        stops.push(is_nullish(assign(name, self.types.nameless(value)), name));
        read(name)
    }

    /// Turns each `?.` in `a?.b.c` into a stop, and returns what is left to evaluate.
    fn unchained(&mut self, link: Expr, stops: &mut Vec<Expr>) -> Expr {
        let OptChainExpr { optional, base, .. } = match link {
            Expr::TsNonNull(TsNonNullExpr { expr, .. })
                if peel(&expr).is_opt_chain() && !expr.is_paren() =>
            {
                return self.unchained(*expr, stops);
            }
            Expr::OptChain(chain) => chain,
            other => return other,
        };
        let mut start = |this: &mut Self, start: Expr| {
            let start = this.unchained(start, stops);
            if !optional {
                return start;
            }
            let name = this.temporary("_object");
            this.stop_at(&name, start, stops)
        };
        match *base {
            OptChainBase::Member(MemberExpr { obj, prop, .. }) => member(start(self, *obj), prop),
            OptChainBase::Call(OptCall { callee, args, .. }) => call(start(self, *callee), args),
            #[cfg(swc_ast_unknown)]
            _ => unreachable!("a file with unknown syntax has no plans"),
        }
    }
}

/// `value`, once `receiver` has been evaluated.
pub fn after(receiver: Option<Expr>, value: Expr) -> Expr {
    match receiver.filter(|receiver| !receiver.is_ident()) {
        Some(receiver) => paren(sequence(vec![receiver, value])),
        None => value,
    }
}

/// `stop || stop ? void 0 : value`
pub fn unless_stopped(stops: Vec<Expr>, value: Expr) -> Expr {
    match stops.into_iter().reduce(|first, next| binary(first, op!("||"), next)) {
        Some(stopped) => conditional(stopped, undefined(), value),
        None => value,
    }
}

/// In the tree, a call whose `?.` have become stops is no chain any more. Its text can keep them.
pub fn unchain(expr: &mut Expr) {
    let Expr::OptChain(OptChainExpr { span, base, .. }) = expr else { return };
    *expr = match &mut **base {
        OptChainBase::Member(member) => member.take().into(),
        OptChainBase::Call(OptCall { callee, args, type_args, .. }) => {
            unchain(callee);
            let (callee, args, type_args) = (callee.take().into(), args.take(), type_args.take());
            CallExpr { span: *span, callee, args, type_args, ..Default::default() }.into()
        }
        #[cfg(swc_ast_unknown)]
        _ => return,
    };
}
