//! Everything that the rewrite needs to know about a function. A plan can always be carried out.

mod looped;
mod stacksafe;

pub use looped::*;
pub use stacksafe::*;
use swc_common::Span;

pub enum Plan {
    Loop(Loop),
    Stacksafe(Stacksafe),
}

impl Plan {
    pub fn function(&self) -> Span {
        match self {
            Self::Loop(plan) => plan.function,
            Self::Stacksafe(plan) => plan.function,
        }
    }

    /// Every node that the plan changes.
    pub fn places(&self) -> Vec<Span> {
        match self {
            Self::Loop(plan) => plan.places().copied().collect(),
            Self::Stacksafe(plan) => plan.calls.keys().copied().chain([plan.function]).collect(),
        }
    }
}
