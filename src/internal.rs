//! What tailloop's own command line, npm package and swc plugin share. It may change in any release.

#[cfg(feature = "maps")]
pub use crate::maps::{EarlierMap, MapLink, Mappings, unmapped};
pub use crate::{
    analysis::seems_marked,
    report::frames,
    source::{Lines, is_declaration_file, stack_for},
};
