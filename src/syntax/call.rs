//! Calls, optional calls and tagged templates, read as one thing.

use swc_atoms::Atom;
use swc_common::{Span, util::take::Take};
use swc_ecma_ast::*;

use super::{member_name, peel, peel_mut};

pub struct Invocation<'a> {
    pub span: Span,
    /// Without parentheses and type syntax.
    pub callee: &'a Expr,
    /// `None` for a tagged template.
    pub args: Option<&'a [ExprOrSpread]>,
    /// It is a link of an optional chain.
    pub chained: bool,
    /// `f?.()`
    pub is_optional: bool,
}

/// How a call reaches its function: `f(…)`, `f.call(…)` or `f.apply(…)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Via {
    Direct,
    Call,
    Apply,
}

impl Via {
    pub fn method(self) -> Option<&'static str> {
        match self {
            Self::Direct => None,
            Self::Call => Some("call"),
            Self::Apply => Some("apply"),
        }
    }
}

/// Where in a call the function's arguments stand.
#[derive(Clone, Copy)]
enum Source {
    /// In its own list, after so many: `f(…)`, `f.call(this, …)`, `f.apply(this)`.
    List { after: usize },
    /// `f.apply(this, [a, b])`, with no holes.
    Elements,
    /// `f.apply(this, list)`
    ArrayLike,
    /// ``f`text` ``
    Template,
}

/// What a call gives its function.
#[derive(Clone)]
pub enum Passed {
    List(Vec<ExprOrSpread>),
    /// What `apply` reads.
    ArrayLike(Expr),
    /// The template stays a tagged template, since each site has a strings array of its own.
    Template(Box<Tpl>),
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
        let is_optional = expr.as_opt_chain().is_some_and(|chain| chain.optional);
        Some(Self { span, callee: peel(callee), args, chained, is_optional })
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

    /// `a` in `a.m()` or `f.call(a)`.
    pub fn receiver(&self, via: Via) -> Option<&'a Expr> {
        match via {
            Via::Direct => Some(&member(self.callee)?.obj),
            Via::Call | Via::Apply => Some(&self.args?.first()?.expr),
        }
    }

    /// The function's arguments, if they are written out.
    pub fn listed_arguments(&self, via: Via) -> Option<Vec<&'a ExprOrSpread>> {
        match self.source(via) {
            Source::List { after } => Some(self.args?.iter().skip(after).collect()),
            Source::Elements => {
                Some(peel(&self.args?[1].expr).as_array()?.elems.iter().flatten().collect())
            }
            Source::ArrayLike | Source::Template => None,
        }
    }

    /// A chain can be cut into tests unless parentheses end it early, as in `(a?.m)()`, or it holds an
    /// optional call, which needs a receiver of its own.
    pub fn has_regular_chain(&self) -> bool {
        let mut is_chained = self.chained;
        for (function, _) in self.functions() {
            if function.is_opt_chain() && !is_chained {
                return false;
            }
            is_chained = function.is_opt_chain();
        }
        let mut link = self.callee;
        while let Expr::OptChain(chain) = link {
            link = match &*chain.base {
                OptChainBase::Member(member) => &member.obj,
                OptChainBase::Call(inner) if !chain.optional => &inner.callee,
                _ => return false,
            };
            while let Expr::TsNonNull(assertion) = link {
                link = &assertion.expr;
            }
        }
        true
    }

    /// `callback` in `list.map(callback)`, or in another method that calls it at once for each item.
    pub fn iterated_callback(&self) -> Option<&'a Expr> {
        const METHODS: [&str; 10] = [
            "forEach",
            "map",
            "flatMap",
            "filter",
            "some",
            "every",
            "find",
            "findIndex",
            "reduce",
            "reduceRight",
        ];
        let name = member_name(&member(self.callee)?.prop)?;
        let callback = self.args?.first().filter(|first| first.spread.is_none())?;
        METHODS.contains(&name.as_str()).then(|| peel(&callback.expr))
    }

    fn source(&self, via: Via) -> Source {
        let is_dense = |array: &ArrayLit| array.elems.iter().all(Option::is_some);
        match (via, self.args) {
            (_, None) => Source::Template,
            (Via::Direct, _) => Source::List { after: 0 },
            (Via::Apply, Some([_, list, ..])) => match peel(&list.expr).as_array() {
                Some(array) if is_dense(array) => Source::Elements,
                _ => Source::ArrayLike,
            },
            (Via::Call | Via::Apply, _) => Source::List { after: 1 },
        }
    }
}

/// The callee of a call, and whether the call is `?.()`.
pub fn callee_mut(call: &mut Expr) -> (&mut Expr, bool) {
    match call {
        Expr::Call(CallExpr { callee: Callee::Expr(callee), .. })
        | Expr::TaggedTpl(TaggedTpl { tag: callee, .. }) => (callee, false),
        Expr::OptChain(OptChainExpr { optional, base, .. }) => {
            (&mut base.as_mut_call().expect("the chain ends in a call").callee, *optional)
        }
        _ => unreachable!("it is an invocation"),
    }
}

fn args_mut(call: &mut Expr) -> Option<&mut Vec<ExprOrSpread>> {
    match call {
        Expr::Call(call) => Some(&mut call.args),
        Expr::OptChain(chain) => Some(&mut chain.base.as_mut_call()?.args),
        _ => None,
    }
}

/// `a` in `f.call(a)` or `f.apply(a)`.
pub fn first_argument_mut(call: &mut Expr) -> Option<&mut Expr> {
    Some(&mut args_mut(call)?.first_mut()?.expr)
}

/// Takes the function's arguments out of a call.
pub fn take_arguments(call: &mut Expr, via: Via) -> Passed {
    let source = Invocation::of(call).expect("it is an invocation").source(via);
    if let Expr::TaggedTpl(tagged) = call {
        return Passed::Template(tagged.tpl.take());
    }
    let args = args_mut(call).expect("only a template has no list");
    match source {
        Source::List { after } => Passed::List(args.split_off(after.min(args.len()))),
        Source::Elements => {
            let elements = peel_mut(&mut args[1].expr).as_mut_array().map(|all| all.elems.take());
            Passed::List(elements.into_iter().flatten().flatten().collect())
        }
        Source::ArrayLike | Source::Template => Passed::ArrayLike(*args[1].expr.take()),
    }
}

/// [`member`] for changing, and whether it is `a?.b`.
pub fn member_mut(expr: &mut Expr) -> Option<(&mut MemberExpr, bool)> {
    match expr {
        Expr::Member(member) => Some((member, false)),
        Expr::OptChain(chain) => Some((chain.base.as_mut_member()?, chain.optional)),
        _ => None,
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

/// `a.m` in `(0, a.m)`, which is how compilers call it without a receiver.
pub fn detached(function: &Expr) -> &Expr {
    match function.as_seq().map(|sequence| &sequence.exprs[..]) {
        Some([zero, method]) if zero.is_lit() && method.is_member() => method,
        _ => function,
    }
}

/// The last name in `f`, `a.f`, `a.#f` or `(0, a.f)`.
pub fn last_name(function: &Expr) -> Option<&Atom> {
    match function {
        Expr::Ident(ident) => Some(&ident.sym),
        _ => property_name(&member(detached(function))?.prop),
    }
}

/// The name in `a.name`, `a["name"]` or `a.#name`.
pub fn property_name(property: &MemberProp) -> Option<&Atom> {
    match property {
        MemberProp::PrivateName(private) => Some(&private.name),
        _ => member_name(property),
    }
}
