//! What tailloop's own command line, npm package and swc plugin share. It may change in any release.

#[cfg(feature = "maps")]
pub use crate::maps::{EarlierMap, MapLink, Mappings, unmapped};
pub use crate::{
    analysis::{Detail, seems_marked},
    options::Tuning,
    report::{diagnostic, frames},
    source::{
        Lines, MAX_SOURCE_BYTES, MarkerSite, STACK_BYTES, is_declaration_file, marker_sites,
        stack_for, with_ast,
    },
};
