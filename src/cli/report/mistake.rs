//! Wrong usage.

use super::{status::Status, terminal};

/// A command that cannot be carried out as given, found before anything is written.
pub struct Mistake(pub String);

impl Mistake {
    pub fn report(&self) -> Status {
        terminal::eprint(&terminal::error(&self.0));
        Status::WrongUsage
    }
}
