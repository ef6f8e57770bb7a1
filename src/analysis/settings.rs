//! What the analysis is told about a file.

use serde::Deserialize;

use crate::syntax::Text;

/// Which functions may change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Every function that is provably safe to loop, and the marked ones.
    #[default]
    All,
    /// Only functions marked `@tailrec`.
    Annotated,
}

/// How much the caller wants to know. The output is the same for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Only what the rewrite needs.
    Loops,
    /// Also each self call that stays, with advice.
    #[default]
    Calls,
    /// Also the recursion that makes no self call.
    Everything,
    /// Every function and call that a marker could stand before, to put lost markers back.
    Sites,
}

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub text: Text<'a>,
    pub mode: Mode,
    pub detail: Detail,
    /// The output is TypeScript text, which may yet be checked. swc only strips types.
    pub checks_types: bool,
    /// The file only declares types, so a marker in it is a copy that tsc has made.
    pub is_declaration_file: bool,
    /// The tree comes straight from our parser, and not from a host.
    pub is_fresh: bool,
}
