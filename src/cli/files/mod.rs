//! Reading and writing files.

mod mode;
mod place;
mod read;
mod text;
#[cfg(target_os = "linux")]
mod unnamed;
mod write;

pub use mode::not_executable;
pub use place::{Place, Resolver};
pub use read::{Contents, read, read_stdin};
pub use text::{Source, encode_like};
pub use write::{DRAFT_PREFIX, Draft, Manner, survive_size_limit};
