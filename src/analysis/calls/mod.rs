//! Where the self calls of a function stand, and which other calls lead back to it.

pub mod mutual;
pub mod positions;
pub mod reach;
