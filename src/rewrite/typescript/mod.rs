//! Every annotation and cast in the output. In text without types, each of these adds none.
//!
//! tsc must report the errors that it did before, and no others. So the user's expressions stay
//! where tsc checks them, and only generated values are cast. `types` has the casts,
//! `declarations` the types of variables and parameters, and `checked_call` the arguments that only a
//! call can check.

mod build;
mod callees;
mod checked_call;
mod declarations;
mod types;

pub use checked_call::CheckedCall;
pub use types::Types;
