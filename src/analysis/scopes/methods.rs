//! Whether a call of a property may be a self call.

use swc_ecma_ast::*;

use super::facts::Callee;
use crate::{
    analysis::discover::definition::{Definition, Key},
    syntax::{call::Via, member_name, peel},
};

pub fn callee(definition: &Definition, member: &MemberExpr, via: Via) -> Option<Callee> {
    if let MemberProp::PrivateName(private) = &member.prop {
        return match definition.key.as_ref().filter(|key| *key.name() == private.name)? {
            Key::PrivateMethod(_) => Some(Callee::Certain),
            Key::PrivateField(_) => Some(Callee::Property),
            Key::Public(_) => None,
        };
    }
    let name = member_name(&member.prop)?;
    let is_key = matches!(&definition.key, Some(Key::Public(key)) if key == name);
    if !is_key && !definition.variables().any(|own| own == name) {
        return None;
    }
    match peel(&member.obj) {
        Expr::This(_) => Some(Callee::Property),
        // `Base.prototype.m.call(this)` is how ES5 spells `super.m()`.
        Expr::Member(object)
            if via != Via::Direct
                && member_name(&object.prop).is_some_and(|n| n == "prototype") =>
        {
            None
        }
        _ => Some(if is_key { Callee::Property } else { Callee::Namesake }),
    }
}
