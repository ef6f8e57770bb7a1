//! What tailloop's own command line, npm package and swc plugin share. It may change in any release.

#[cfg(feature = "maps")]
pub use crate::maps::{EarlierMap, MapLink, Mappings, unmapped};
pub use crate::{
    analysis::{Detail, seems_marked},
    options::Tuning,
    parse::{
        is_declaration_file,
        limits::{MAX_SOURCE_BYTES, STACK_BYTES, stack_for},
    },
    pass::loop_tree,
    report::{diagnostic, frames},
    source::{Lines, MarkerSite, marker_sites, with_ast},
};
