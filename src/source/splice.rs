//! Copies the source with its patches in place, indented like their surroundings.

use std::ops::Range;

use super::{
    layout::{Governed, Layout},
    patch::{Kind, Patch, Patches},
    skeleton::Piece,
};
use crate::syntax::comments::skip_comments;

/// Deeper code is indented no further, or the output could grow with the square of the input.
const WIDEST_INDENT: usize = 160;

pub struct Spliced {
    pub code: String,
    /// In order, if a map is wanted. Each reaches to the next.
    pub segments: Vec<Segment>,
}

pub struct Segment {
    pub start: usize,
    /// The offset in the source that it was copied from, or generated for.
    pub origin: usize,
    pub is_copy: bool,
}

pub fn untouched(source: &str) -> Spliced {
    Spliced { code: source.into(), segments: vec![Segment { start: 0, origin: 0, is_copy: true }] }
}

pub fn splice(layout: &Layout, patches: &mut Patches, is_mapped: bool) -> Spliced {
    let (generated, patches) = patches.finish();
    let source = layout.text.source;
    let code = String::with_capacity(source.len() + patches.len() * 192);
    let out = Spliced { code, segments: Vec::new() };
    let mut writer = Writer {
        layout,
        source,
        generated,
        is_mapped,
        patches,
        out,
        line_start: 0,
        unit: layout.unit,
    };
    writer.render(0..source.len(), usize::MAX, true, "");
    writer.out
}

struct Writer<'a> {
    layout: &'a Layout<'a>,
    source: &'a str,
    generated: &'a str,
    is_mapped: bool,
    patches: &'a [Patch],
    out: Spliced,
    /// Where the last line of the output starts.
    line_start: usize,
    /// One level of indentation in the current function.
    unit: &'a str,
}

impl<'a> Writer<'a> {
    fn write(&mut self, text: &str, origin: usize, is_copy: bool) {
        let Spliced { code, segments } = &mut self.out;
        if self.is_mapped && !text.is_empty() {
            segments.push(Segment { start: code.len(), origin, is_copy });
        }
        if let Some(end) = text.bytes().rposition(|byte| byte == b'\n') {
            self.line_start = code.len() + end + 1;
        }
        code.push_str(text);
    }

    fn indentation(&self) -> &str {
        indentation(&self.out.code[self.line_start..])
    }

    fn break_line(&mut self, indent: &str, depth: usize, origin: usize) {
        self.write(self.layout.newline, origin, false);
        self.out.code.push_str(indent);
        self.out
            .code
            .extend(std::iter::repeat_n(self.unit, depth).take(WIDEST_INDENT / self.unit.len()));
    }

    /// Copies text as it is, but for `shift` at the start of each line of code.
    fn copy(&mut self, range: Range<usize>, shift: &str) {
        let mut start = range.start;
        if !shift.is_empty() {
            for at in memchr::memchr_iter(b'\n', self.source[range.clone()].as_bytes()) {
                let next = range.start + at + 1;
                if !self.layout.is_verbatim(next - 1)
                    && !self.source[next..].starts_with(['\r', '\n'])
                {
                    self.write(&self.source[start..next], start, true);
                    self.write(shift, next, false);
                    start = next;
                }
            }
        }
        self.write(&self.source[start..range.end], start, true);
    }

    /// Copies `range` with the patches made before `order`. Insertions at its very ends belong to
    /// it only if it `holds_statements`.
    fn render(&mut self, range: Range<usize>, order: usize, holds_statements: bool, shift: &str) {
        let mut at = range.start;
        let mut next = self.patches.partition_point(|patch| patch.range.start < at);
        while let Some(patch) =
            self.patches.get(next).filter(|patch| patch.range.start <= range.end)
        {
            next += 1;
            let Range { start, end } = patch.range;
            let is_at_edge = start == end && (start == range.start || start == range.end);
            if patch.order < order
                && at <= start
                && end <= range.end
                && (holds_statements || !is_at_edge)
            {
                self.copy(at..start, shift);
                at = self.patch(patch).min(range.end);
                next += self.patches[next..].partition_point(|inner| inner.range.start < end);
            }
        }
        self.copy(at..range.end, shift);
    }

    /// Writes a hole, whose later lines move as far as its first line has.
    fn hole(&mut self, range: Range<usize>, order: usize, holds_statements: bool) {
        let mut shift = String::new();
        if memchr::memchr(b'\n', self.source[range.clone()].as_bytes()).is_some() {
            let line = memchr::memrchr(b'\n', &self.source.as_bytes()[..range.start])
                .map_or(0, |at| at + 1);
            let moved =
                self.indentation().len().saturating_sub(indentation(&self.source[line..]).len());
            shift.push_str(&self.indentation()[..moved]);
        }
        self.render(range, order, holds_statements, &shift);
    }

    /// Returns the offset from which copying goes on.
    fn patch(&mut self, patch: &'a Patch) -> usize {
        let Range { start, end } = patch.range;
        let indent = self.indentation().to_owned();
        match patch.kind {
            Kind::Removal => {}
            Kind::Comment => return self.skip_space(end),
            Kind::Statements | Kind::Block => self.lines(patch, &indent, start),
            Kind::Function { body } => {
                let unit = indentation_unit(&self.source[body..end]).unwrap_or(self.unit);
                let outer = std::mem::replace(&mut self.unit, unit);
                self.lines(patch, &indent, body);
                self.unit = outer;
            }
            Kind::Expression { may_end_statement } => {
                self.one_line(patch);
                for comment in self.orphans(patch) {
                    self.write(" ", start, false);
                    self.render(comment.clone(), patch.order, false, "");
                    if !self.source[comment].starts_with("/*") {
                        self.break_line(&indent, 1, start);
                    }
                }
                if may_end_statement && !is_closed(&self.source[end..]) {
                    self.write(";", end, false);
                }
            }
            Kind::Before => {
                self.one_line(patch);
                match self.layout.governed(start) {
                    Some(_) => self.write(" ", start, false),
                    None => self.break_line(&indent, 0, start),
                }
            }
            Kind::After => {
                self.break_line(&indent, 0, start);
                self.one_line(patch);
            }
        }
        end
    }

    /// Skips what would be left over from a comment that ended at `end`.
    fn skip_space(&mut self, end: usize) -> usize {
        let line = &self.out.code[self.line_start..];
        let rest = &self.source[end..];
        let rest = match line.chars().all(|c| c.is_whitespace() || c == '\u{feff}') {
            true => rest.trim_start(),
            false if line.ends_with([' ', '\t', '(']) => rest.trim_start_matches([' ', '\t']),
            false => {
                self.write(" ", end, false);
                rest.trim_start_matches([' ', '\t'])
            }
        };
        self.source.len() - rest.len()
    }

    fn one_line(&mut self, patch: &'a Patch) {
        self.pieces(patch, patch.pieces.get(1..).unwrap_or_default());
    }

    fn pieces(&mut self, patch: &'a Patch, pieces: &[Piece]) {
        let (generated, origin) = (self.generated, patch.range.start);
        for piece in pieces {
            match piece {
                Piece::Line(_) => self.write(" ", origin, false),
                Piece::Fixed(text) => self.write(text, origin, false),
                Piece::Text(text) => self.write(&generated[text.clone()], origin, false),
                Piece::Name(name, declared) => {
                    self.write(&generated[name.clone()], self.layout.text.offset(*declared), false);
                }
                Piece::Source(range) => self.hole(range.clone(), patch.order, false),
                Piece::Moved(range) => self.hole(self.trimmed(range), patch.order, true),
            }
        }
    }

    fn trimmed(&self, range: &Range<usize>) -> Range<usize> {
        let text = self.source[range.clone()].trim_end();
        range.start + text.len() - text.trim_start().len()..range.start + text.len()
    }

    /// Writes statements, with the comments from the code that they replace. `origin` is where the
    /// first of them stood.
    fn lines(&mut self, patch: &'a Patch, indent: &str, origin: usize) {
        let mut orphans = self.orphans(patch).into_iter().peekable();
        let mut governed: Option<&Governed> = self.layout.governed(origin);
        let mut owes_error = governed.is_some_and(|governed| governed.expects_error);
        let mut moved = None;
        let mut rest = &patch.pieces[..];

        for (index, line) in
            patch.pieces.chunk_by(|_, next| !matches!(next, Piece::Line(_))).enumerate()
        {
            let [Piece::Line(depth), pieces @ ..] = line else { continue };
            let mut later_holes = rest.iter().filter_map(Piece::hole);
            rest = &rest[line.len()..];
            governed = governed.filter(|governed| {
                let is_on_it = |hole| governed.line.contains(&self.trimmed(hole).start);
                patch.range.end <= governed.line.end
                    || later_holes.clone().any(is_on_it)
                    || (owes_error && index <= 1)
            });
            if index > 0 {
                self.separate(governed.is_some(), moved, indent, *depth, origin);
            }
            if index > 0 || patch.kind == Kind::Statements {
                // A comment goes before the code that followed it, or else after the last.
                let reach = pieces.iter().filter_map(Piece::hole).map(|hole| hole.start).max();
                let is_past_holes = orphans.peek().is_some() && later_holes.next().is_none();
                while let Some(comment) =
                    orphans.next_if(|next| is_past_holes || Some(next.end) <= reach)
                {
                    self.render(comment.clone(), patch.order, false, "");
                    self.break_line(indent, *depth, origin);
                    let after = self.source.len() - self.source[comment.end..].trim_start().len();
                    governed = self.layout.governed(after);
                    owes_error = governed.is_some_and(|governed| governed.expects_error);
                }
                // A default has left its comment behind in the signature.
                let is_governed = |piece: &Piece| matches!(piece, Piece::Source(hole) if self.layout.governed(hole.start).is_some());
                if governed.is_none() && pieces.iter().any(is_governed) {
                    self.write("// @ts-ignore", origin, false);
                    self.break_line(indent, *depth, origin);
                }
                // The error that tsc expects here may have been in the call, which is gone.
                if std::mem::take(&mut owes_error) && governed.is_some() {
                    self.write("0 as string; ", origin, false);
                }
            }
            self.pieces(patch, pieces);
            moved =
                if let [Piece::Moved(range)] = pieces { Some(self.trimmed(range)) } else { None };
        }
    }

    /// Ends a line, or only a statement if the line must go on. `moved` is the user's code on it.
    fn separate(
        &mut self,
        goes_on: bool,
        moved: Option<Range<usize>>,
        indent: &str,
        depth: usize,
        origin: usize,
    ) {
        let last_comment = moved.as_ref().and_then(|moved| self.layout.comments(moved).last());
        let ends_in_comment =
            last_comment.is_some_and(|comment| Some(comment.end) == moved.as_ref().map(|m| m.end));
        if !goes_on || ends_in_comment {
            return self.break_line(indent, depth, origin);
        }
        let is_open = moved.is_some() && !self.out.code.ends_with(';');
        self.write(if is_open { "; " } else { " " }, origin, false);
    }

    /// The comments of a patch that lie in none of its holes.
    fn orphans(&self, patch: &Patch) -> Vec<Range<usize>> {
        if self.layout.comments(&patch.range).is_empty() {
            return Vec::new();
        }
        let mut holes: Vec<_> = patch.pieces.iter().filter_map(Piece::hole).cloned().collect();
        holes.sort_unstable_by_key(|hole| hole.start);
        holes.push(patch.range.end..patch.range.end);
        let mut orphans = Vec::new();
        let mut covered = patch.range.start;
        for hole in holes {
            orphans.extend_from_slice(
                self.layout.comments(&(covered..hole.start.min(patch.range.end))),
            );
            covered = covered.max(hole.end);
        }
        orphans
    }
}

pub fn indentation(line: &str) -> &str {
    let blanks = line.bytes().take(WIDEST_INDENT).take_while(|byte| matches!(byte, b' ' | b'\t'));
    &line[..blanks.count()]
}

/// How much further the first line of a body is indented than its last.
fn indentation_unit(body: &str) -> Option<&str> {
    let first = indentation(body.split('\n').skip(1).find(|line| !line.trim_start().is_empty())?);
    let last = indentation(body.rsplit_once('\n')?.1);
    first.strip_prefix(last).filter(|unit| !unit.is_empty() && body.starts_with('{'))
}

/// Whether the code that follows an expression cannot be taken for more of it.
fn is_closed(rest: &str) -> bool {
    skip_comments(rest).chars().next().is_none_or(|next| ",)]};:".contains(next))
}
