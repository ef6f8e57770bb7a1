//! Facts about a whole file that the first walk picks up on its way.

use rustc_hash::FxHashSet;
use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;

use super::oddities::Oddities;

/// The greatest depth of a tree. The parser bounds nesting, but builds `a + b + …` in a loop.
pub const MAX_DEPTH: usize = 110_000;

#[derive(Default)]
pub struct Survey {
    /// The text has type syntax, so the output may be type-checked, and may have some too.
    pub typed: bool,
    /// It has ES2015 syntax other than `import` and `export`, so `let` and arrows are no news to it.
    pub es2015: bool,
    pub generators: bool,
    /// How often it says `super`, and whether one of those is inside an object literal.
    pub supers: usize,
    pub super_in_object: bool,
    /// The names that a generated one could clash with.
    pub underscored: FxHashSet<Atom>,
    /// The first node beyond [`MAX_DEPTH`].
    pub too_deep: Option<Span>,
    /// Looked for only once there is a function to judge.
    pub oddities: Oddities,
    depth: usize,
}

impl Survey {
    /// Whether the node is shallow enough to visit. If so, [`Self::leave`] must follow.
    pub fn enter(&mut self, node: &impl Spanned) -> bool {
        if self.depth == MAX_DEPTH {
            self.too_deep.get_or_insert(node.span());
            return false;
        }
        self.depth += 1;
        true
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Whether it has generators of its own. A second run must not take the twins in an ES5 file
    /// as leave to use `let`.
    pub fn wrote_generators(&self) -> bool {
        self.generators && !self.underscored.iter().any(|name| name.starts_with("_tooDeep"))
    }

    pub fn name(&mut self, name: &Atom) {
        if name.starts_with('_') && !self.underscored.contains(name) {
            self.underscored.insert(name.clone());
        }
    }

    pub fn expr(&mut self, expr: &Expr) {
        self.typed |= matches!(expr, Expr::TsNonNull(_) | Expr::TsConstAssertion(_));
        self.es2015 |= matches!(
            expr,
            Expr::Arrow(_)
                | Expr::Tpl(_)
                | Expr::TaggedTpl(_)
                | Expr::MetaProp(_)
                | Expr::OptChain(_)
                | Expr::Bin(BinExpr { op: op!("??") | op!("**"), .. })
        );
    }

    pub fn property(&mut self, property: &Prop) {
        self.es2015 |= matches!(property, Prop::Method(_) | Prop::Shorthand(_));
    }
}
