//! New text for a range of the source: generated code, around excerpts of the user's.
//!
//! For `return f(a % b);` the lines are `_x = ▢;`, `_again = true;` and so on, where ▢ is `a % b`.

use std::ops::Range;

use swc_atoms::Atom;

pub struct Patch {
    pub range: Range<usize>,
    pub replaces: Replaces,
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replaces {
    /// A statement in a list, where several can stand without braces.
    ListedStatement,
    /// The body of an `if` or a loop.
    LoneStatement,
    /// `body` is the offset at which the old body starts.
    Function { body: usize },
    /// `ends_statement` if no semicolon follows, as after `() => {}`, and the new code needs one.
    Expression { ends_statement: bool },
    /// Nothing: it goes before the statement or member that starts here.
    NothingBefore,
    /// Nothing: it goes after the statement that ends here.
    NothingAfter,
}

/// Each line starts a statement or ends a block.
pub struct Line {
    pub depth: usize,
    pub pieces: Vec<Piece>,
}

pub enum Piece {
    Text(String),
    /// A parameter's name, and the offset at which it was declared.
    Name(Atom, usize),
    /// An expression, a pattern or a type.
    Copied(Excerpt),
    /// Whole statements, and the comments around them.
    Moved(Excerpt),
    /// Between these two, each line tells tsc to ignore the next.
    StartIgnoring,
    StopIgnoring,
}

/// A range of the source with its own patches, so two excerpts can show the same code differently.
pub struct Excerpt {
    pub range: Range<usize>,
    /// In order.
    pub patches: Vec<Patch>,
}

impl Line {
    pub fn excerpts(&self) -> impl Iterator<Item = &Excerpt> + Clone {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Copied(excerpt) | Piece::Moved(excerpt) => Some(excerpt),
            Piece::Text(_) | Piece::Name(..) | Piece::StartIgnoring | Piece::StopIgnoring => None,
        })
    }
}
