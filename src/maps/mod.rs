//! Traces the mappings of a transform back through the source map that its input brings along.

mod compose;
mod earlier;
mod link;

pub use compose::{Mappings, unmapped};
pub use earlier::EarlierMap;
pub use link::MapLink;
