//! Reading and writing files.

mod mode;
mod read;
mod text;
#[cfg(target_os = "linux")]
mod unnamed;
mod write;

pub use mode::not_executable;
pub use read::{Contents, read, read_limited};
pub use text::{decode, encode_like};
pub use write::{DRAFT_PREFIX, Draft, Manner, survive_size_limit};
