//! What happens to the value of an expression in tail position.

use swc_ecma_ast::{Expr, Stmt};

use super::build::{effect, returns};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Dropped,
    Returned,
}

impl Exit {
    pub fn with(self, value: Expr) -> Stmt {
        match self {
            Self::Dropped => effect(value),
            Self::Returned => returns(value),
        }
    }
}
