//! Where the first walk is in a list of statements or class members.

use swc_common::{BytePos, Span};

/// The latest statement or member that the walk has entered.
#[derive(Default)]
pub struct Statement {
    pub start: BytePos,
    /// Where the gap before it starts. A marker anywhere in the gap counts, since that holds only
    /// comments and overload signatures, which a host may have stripped.
    pub gap: BytePos,
    pub has_overloads: bool,
    next_gap: BytePos,
    next_has_overloads: bool,
}

impl Statement {
    /// A function body or a class starts.
    pub fn open_list(&mut self, span: Span) {
        self.next_gap = span.lo + BytePos(1);
    }

    /// Gives the gap, for [`Self::leave`].
    pub fn enter(&mut self, span: Span) -> BytePos {
        (self.start, self.gap) = (span.lo, self.next_gap);
        self.has_overloads = std::mem::take(&mut self.next_has_overloads);
        self.open_list(span);
        self.gap
    }

    pub fn leave(&mut self, span: Span, gap: BytePos, is_overload: bool) {
        self.next_has_overloads = is_overload;
        self.next_gap = if is_overload || span.is_dummy() { gap } else { span.hi };
    }
}
