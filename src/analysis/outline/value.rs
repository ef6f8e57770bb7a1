//! What the text of an expression or a type shows about its value.

use swc_atoms::Atom;
use swc_ecma_ast::*;

use crate::syntax::{
    call::{Invocation, last_name, member},
    is_constant, is_name, peel,
};

/// Unbounded, a long `a || b || …` would take quadratic time.
const MOST_ALTERNATIVES: usize = 8;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Value {
    /// `new Map()` or `[]`
    Of(Atom),
    Class(Atom),
    /// `: Map<string, Trie>`, which outweighs whatever is assigned.
    Typed(Atom),
    /// `: any`, which outweighs it too.
    TypedVaguely,
    Imported,
    This,
    Unknown,
}

impl Value {
    /// All that `expr` may give, `null` and `undefined` aside.
    pub fn of(expr: &Expr) -> Vec<Self> {
        let made = |class: &str| vec![Self::Of(class.into())];
        match peel(expr) {
            Expr::Lit(Lit::Str(_)) | Expr::Tpl(_) => made("String"),
            Expr::Lit(Lit::Regex(_)) => made("RegExp"),
            Expr::Lit(Lit::Num(_)) => made("Number"),
            Expr::Array(_) => made("Array"),
            Expr::This(_) => vec![Self::This],
            Expr::New(new) if let Expr::Ident(class) = peel(&new.callee) => made(&class.sym),
            Expr::Cond(CondExpr { cons: one, alt: other, .. })
            | Expr::Bin(BinExpr { op: op!("||") | op!("??"), left: one, right: other, .. }) => {
                let mut all = Self::of(one);
                all.extend(Self::of(other));
                all.dedup();
                if all.len() > MOST_ALTERNATIVES { vec![Self::Unknown] } else { all }
            }
            expr if is_constant(expr) || is_name(expr, "undefined") => Vec::new(),
            expr if requires(expr) => vec![Self::Imported],
            _ => vec![Self::Unknown],
        }
    }

    pub fn of_type(ty: &TsType) -> Vec<Self> {
        use TsKeywordTypeKind::*;
        let typed = |class: &str| vec![Self::Typed(class.into())];
        match ty {
            TsType::TsTypeRef(TsTypeRef { type_name: TsEntityName::Ident(name), .. }) => {
                typed(&name.sym)
            }
            TsType::TsArrayType(_) | TsType::TsTupleType(_) => typed("Array"),
            TsType::TsKeywordType(keyword) => match keyword.kind {
                TsStringKeyword => typed("String"),
                TsNumberKeyword => typed("Number"),
                TsNullKeyword | TsUndefinedKeyword => Vec::new(),
                _ => vec![Self::TypedVaguely],
            },
            TsType::TsUnionOrIntersectionType(TsUnionOrIntersectionType::TsUnionType(union)) => {
                union.types.iter().flat_map(|each| Self::of_type(each)).collect()
            }
            TsType::TsParenthesizedType(TsParenthesizedType { type_ann, .. })
            | TsType::TsTypeOperator(TsTypeOperator { type_ann, .. }) => Self::of_type(type_ann),
            _ => vec![Self::TypedVaguely],
        }
    }

    pub fn is_type(&self) -> bool {
        matches!(self, Self::Typed(_) | Self::TypedVaguely)
    }
}

/// `require("a")`, `require("a").b`, or a compiler's `__importDefault(require("a"))`.
fn requires(expr: &Expr) -> bool {
    let is_require = |expr| Invocation::of(expr).is_some_and(|it| is_name(it.callee, "require"));
    let argument = Invocation::of(expr)
        .filter(|call| last_name(call.callee).is_some_and(|helper| helper.starts_with('_')))
        .and_then(|call| call.args?.first());
    is_require(member(expr).map_or(expr, |member| &member.obj))
        || argument.is_some_and(|argument| is_require(&argument.expr))
}

/// The `a` of `a.m()`.
#[derive(Clone)]
pub enum Receiver {
    This,
    Variable(Atom),
    /// `this.name`, `root.name` or `….name`.
    Field {
        name: Atom,
        of_this: bool,
        root: Option<Atom>,
    },
    /// Anything else, with the name that it ends in: `kids` for `this.kids[0]` or `kids.get(key)`.
    Computed {
        values: Vec<Value>,
        name: Option<Atom>,
    },
}

impl Receiver {
    pub fn of(object: &Expr) -> Self {
        let object = peel(object);
        match (last_name(object).cloned(), member(object).map(|member| peel(&member.obj))) {
            _ if object.is_this() => Self::This,
            (Some(name), None) => Self::Variable(name),
            (Some(name), Some(outer)) => {
                let root = outer.as_ident().map(|root| root.sym.clone());
                Self::Field { name, of_this: outer.is_this(), root }
            }
            (None, list) => {
                let source = list.or(Invocation::of(object).map(|call| call.callee));
                Self::Computed {
                    values: Value::of(object),
                    name: source.and_then(last_name).cloned(),
                }
            }
        }
    }

    pub fn name(&self) -> Option<&Atom> {
        match self {
            Self::This => None,
            Self::Variable(name) | Self::Field { name, .. } => Some(name),
            Self::Computed { name, .. } => name.as_ref(),
        }
    }
}
