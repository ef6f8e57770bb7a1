//! The calls of a function: which may be self calls, what they pass, where they stand, and which
//! lead back through other functions.

pub mod methods;
pub mod mutual;
pub mod positions;
pub mod site;
