//! Calls, optional calls and tagged templates, read as one thing.

use swc_atoms::Atom;
use swc_common::Span;
use swc_ecma_ast::*;

use super::{member_name, peel};

pub struct Invocation<'a> {
    pub span: Span,
    /// Without parentheses and type syntax.
    pub callee: &'a Expr,
    /// `None` for a tagged template.
    pub args: Option<&'a [ExprOrSpread]>,
    /// It is a link of an optional chain.
    pub chained: bool,
}

/// How a call reaches its function: `f(…)`, `f.call(…)` or `f.apply(…)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Via {
    Direct,
    Call,
    Apply,
}

impl<'a> Invocation<'a> {
    pub fn of(expr: &'a Expr) -> Option<Self> {
        let (span, callee, args, chained) = match expr {
            Expr::Call(call) => (call.span, call.callee.as_expr()?, Some(&call.args[..]), false),
            Expr::TaggedTpl(tagged) => (tagged.span, &tagged.tag, None, false),
            Expr::OptChain(chain) => {
                let call = chain.base.as_call()?;
                (chain.span, &call.callee, Some(&call.args[..]), true)
            }
            _ => return None,
        };
        Some(Self { span, callee: peel(callee), args, chained })
    }

    /// The expressions that may be the function: `f.call(…)` calls `f.call`, or else `f`.
    pub fn functions(&self) -> impl Iterator<Item = (&'a Expr, Via)> + use<'a> {
        let indirect = member(self.callee).and_then(|member| {
            let via = match member_name(&member.prop)?.as_str() {
                "call" => Via::Call,
                "apply" => Via::Apply,
                _ => return None,
            };
            Some((peel(&member.obj), via))
        });
        [(self.callee, Via::Direct)].into_iter().chain(indirect)
    }
}

/// `a.b` or `a?.b`.
pub fn member(expr: &Expr) -> Option<&MemberExpr> {
    match expr {
        Expr::Member(member) => Some(member),
        Expr::OptChain(chain) => chain.base.as_member(),
        _ => None,
    }
}

/// The last name in `f`, `a.f` or `a.#f`.
pub fn last_name(function: &Expr) -> Option<&Atom> {
    match function {
        Expr::Ident(ident) => Some(&ident.sym),
        _ => match &member(function)?.prop {
            MemberProp::PrivateName(private) => Some(&private.name),
            property => member_name(property),
        },
    }
}

/// The elements of an array literal without holes, which `apply` passes one by one.
pub fn dense_elements(expr: &Expr) -> Option<impl Iterator<Item = &ExprOrSpread> + Clone> {
    let array = peel(expr).as_array()?;
    array.elems.iter().all(Option::is_some).then(|| array.elems.iter().flatten())
}
