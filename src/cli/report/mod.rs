//! What the user is told: failures, summaries and the exit status.

mod failure;
pub mod github;
mod mistake;
mod status;
pub mod terminal;
mod wording;

pub use failure::{Failure, Problem};
pub use mistake::Mistake;
pub use status::Status;
pub use wording::{count, printable, printable_json, shown};
