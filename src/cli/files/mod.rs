//! Reading and writing files.

mod read;
mod text;
mod write;

pub use read::{Contents, read, read_limited};
pub use text::{decode, encode_like, locate};
pub use write::{Draft, Manner, not_executable, survive_size_limit};
