//! Copies the source with its patches in place, indented like their surroundings.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{
    layout::{Governed, IGNORE_NEXT_LINE, Layout, WIDEST_INDENT, indentation},
    patch::{Excerpt, Line, Patch, Piece, Replaces},
};
use crate::syntax::comments::is_line_break;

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

/// `each_patch` gives the patches of the whole source, in order.
pub fn splice(
    layout: &Layout,
    is_mapped: bool,
    each_patch: impl FnOnce(&mut dyn FnMut(&Patch)),
) -> Spliced {
    let source = layout.text.source;
    let code = String::with_capacity(source.len() + source.len() / 8);
    let out = Spliced { code, segments: Vec::new() };
    let mut writer = Writer {
        layout,
        source,
        is_mapped,
        out,
        line_start: 0,
        unit: layout.unit,
        copied_comments: FxHashSet::default(),
        ignoring: 0,
        line_comment_end: 0,
    };
    let mut at = 0;
    each_patch(&mut |patch| {
        writer.copy(at..patch.range.start, "");
        writer.patch(patch);
        at = patch.range.end;
    });
    writer.copy(at..source.len(), "");
    writer.out
}

struct Writer<'a> {
    layout: &'a Layout<'a>,
    source: &'a str,
    is_mapped: bool,
    out: Spliced,
    /// Where the last line of the output starts.
    line_start: usize,
    /// One level of indentation in the current function.
    unit: &'a str,
    copied_comments: FxHashSet<usize>,
    /// The statements around that tsc is to ignore.
    ignoring: usize,
    /// Where in the output the last line comment among those statements ends.
    line_comment_end: usize,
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

    fn ignore_next_line(&mut self, comment: &str, origin: usize) {
        if self.ignoring > 0 && self.out.code.len() != self.line_comment_end {
            self.write(comment, origin, false);
        }
    }

    fn end_line(&mut self, origin: usize) {
        self.ignore_next_line(IGNORE_NEXT_LINE, origin);
        self.write(self.layout.newline, origin, false);
    }

    fn break_line(&mut self, indent: &str, depth: usize, origin: usize) {
        self.end_line(origin);
        self.out.code.push_str(indent);
        self.out
            .code
            .extend(std::iter::repeat_n(self.unit, depth).take(WIDEST_INDENT / self.unit.len()));
    }

    /// Copies text as it is, but for `shift` at the start of each line of code.
    fn copy_lines(&mut self, range: Range<usize>, shift: &str) {
        let mut start = range.start;
        if !shift.is_empty() || self.ignoring > 0 {
            for at in memchr::memchr_iter(b'\n', self.source[range.clone()].as_bytes()) {
                let (end, next) = (range.start + at, range.start + at + 1);
                if self.layout.is_verbatim(end) {
                    continue;
                }
                if self.ignoring > 0 {
                    let end = start + self.source[start..end].trim_end_matches('\r').len();
                    self.write(&self.source[start..end], start, true);
                    self.ignore_next_line(self.layout.ignoring_comment(end), end);
                    start = end;
                }
                if !self.source[next..].starts_with(['\r', '\n']) {
                    self.write(&self.source[start..next], start, true);
                    self.write(shift, next, false);
                    start = next;
                }
            }
        }
        self.write(&self.source[start..range.end], start, true);
    }

    /// Copies text without its cuts.
    fn copy(&mut self, mut range: Range<usize>, shift: &str) {
        let cuts = &self.layout.cuts;
        let first = cuts.partition_point(|cut| cut.range.start < range.start);
        for cut in cuts[first..].iter().take_while(|cut| cut.range.end <= range.end) {
            self.copy_comments_once(range.start..cut.range.start, shift);
            let end = if cut.is_comment { self.skip_space(cut.range.end) } else { cut.range.end };
            range.start = end.min(range.end);
        }
        self.copy_comments_once(range, shift);
    }

    /// Code that is shown twice has its comments only once, but for those that speak to tsc.
    fn copy_comments_once(&mut self, mut range: Range<usize>, shift: &str) {
        for comment in self.layout.comments(&range) {
            let text = &self.source[comment.clone()];
            let is_kept = self.copied_comments.insert(comment.start)
                || (text.contains("@ts-") && self.ignoring == 0);
            if is_kept && !(self.ignoring > 0 && text.starts_with("//")) {
                continue;
            }
            self.copy_lines(range.start..comment.start, shift);
            if is_kept {
                // In `// note /* @ts-ignore */` tsc would see no directive, so that goes first.
                self.write(IGNORE_NEXT_LINE.trim_start(), comment.start, false);
                self.write(" ", comment.start, false);
                self.write(text, comment.start, true);
                self.line_comment_end = self.out.code.len();
            } else if text.contains(is_line_break) {
                // A line break in a comment can end the statement before it.
                self.end_line(comment.start);
            } else {
                self.write(" ", comment.start, false);
            }
            range.start = comment.end;
        }
        self.copy_lines(range, shift);
    }

    fn patched(&mut self, Excerpt { range, patches }: &Excerpt, shift: &str) {
        let mut at = range.start;
        for patch in patches {
            self.copy(at..patch.range.start, shift);
            self.patch(patch);
            at = patch.range.end;
        }
        self.copy(at..range.end, shift);
    }

    /// Writes an excerpt, whose later lines move as far as its first line has.
    fn excerpt(&mut self, excerpt: &Excerpt) {
        let mut shift = String::new();
        if self.source[excerpt.range.clone()].contains('\n') {
            let line = self.source[..excerpt.range.start].rfind('\n').map_or(0, |at| at + 1);
            let moved =
                self.indentation().len().saturating_sub(indentation(&self.source[line..]).len());
            shift.push_str(&self.indentation()[..moved]);
        }
        self.patched(excerpt, &shift);
    }

    fn patch(&mut self, patch: &Patch) {
        let Range { start, end } = patch.range;
        let indent = self.indentation().to_owned();
        match patch.replaces {
            Replaces::ListedStatement | Replaces::LoneStatement => {
                self.lines(patch, &indent, start)
            }
            Replaces::Function { body } => {
                let unit = indentation_unit(&self.source[body..end]).unwrap_or(self.unit);
                let outer = std::mem::replace(&mut self.unit, unit);
                self.lines(patch, &indent, body);
                self.unit = outer;
            }
            Replaces::Expression { ends_statement } => {
                self.one_line(patch);
                for comment in self.orphans(patch) {
                    self.write(" ", start, false);
                    self.copy(comment.clone(), "");
                    self.end_line_comment(comment, &indent, 1, start);
                }
                if ends_statement {
                    self.write(";", end, false);
                }
            }
            Replaces::NothingBefore => {
                self.one_line(patch);
                match self.layout.governed(start) {
                    Some(_) => self.write(" ", start, false),
                    None => self.break_line(&indent, 0, start),
                }
            }
            Replaces::NothingAfter => {
                for line in &patch.lines {
                    self.break_line(&indent, line.depth, start);
                    self.pieces(line, start);
                }
            }
        }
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

    /// Keeps the lines of the user's statements, and joins the others.
    fn one_line(&mut self, patch: &Patch) {
        let (indent, origin) = (self.indentation().to_owned(), patch.range.start);
        let mut follows_user = false;
        for (index, line) in patch.lines.iter().enumerate() {
            let is_user = matches!(line.pieces[..], [Piece::Moved(_)]);
            if is_user || follows_user {
                self.break_line(&indent, line.depth, origin);
            } else if index > 0 {
                self.write(" ", origin, false);
            }
            self.pieces(line, origin);
            follows_user = is_user;
        }
    }

    fn pieces(&mut self, line: &Line, origin: usize) {
        for piece in &line.pieces {
            match piece {
                Piece::Text(text) => self.write(text, origin, false),
                Piece::StartIgnoring => self.ignoring += 1,
                Piece::StopIgnoring => self.ignoring -= 1,
                Piece::Name(name, declared) => self.write(name, *declared, false),
                Piece::Copied(excerpt) | Piece::Moved(excerpt) => self.excerpt(excerpt),
            }
        }
    }

    /// Writes statements, with the comments from the code that they replace. `origin` is where the
    /// first of them stood.
    fn lines(&mut self, patch: &Patch, indent: &str, origin: usize) {
        let mut orphans = self.orphans(patch).into_iter().peekable();
        let mut governed: Option<&Governed> = self.layout.governed(origin);
        let mut owes_error = governed.is_some_and(|governed| governed.expects_error);
        let mut moved = None;

        for (index, line) in patch.lines.iter().enumerate() {
            let mut later = patch.lines[index..].iter().flat_map(Line::excerpts);
            governed = governed.filter(|governed| {
                patch.range.end <= governed.line.end
                    || later.clone().any(|excerpt| governed.line.contains(&excerpt.range.start))
                    || (owes_error && index <= 1)
            });
            if index > 0 {
                self.separate(governed.is_some(), moved, indent, line.depth, origin);
            }
            if index > 0 || patch.replaces == Replaces::ListedStatement {
                // A comment goes before the code that followed it, or else after the last.
                let reach = line.excerpts().map(|excerpt| excerpt.range.start).max();
                let is_past_excerpts = orphans.peek().is_some() && later.next().is_none();
                while let Some(comment) =
                    orphans.next_if(|next| is_past_excerpts || Some(next.end) <= reach)
                {
                    self.copy(comment.clone(), "");
                    self.break_line(indent, line.depth, origin);
                    let after = self.source.len() - self.source[comment.end..].trim_start().len();
                    governed = self.layout.governed(after);
                    owes_error = governed.is_some_and(|governed| governed.expects_error);
                }
                // A default has left its comment behind in the signature.
                let is_governed = |piece: &Piece| matches!(piece, Piece::Copied(code) if self.layout.governed(code.range.start).is_some());
                if governed.is_none() && line.pieces.iter().any(is_governed) {
                    self.write("// @ts-ignore", origin, false);
                    self.break_line(indent, line.depth, origin);
                }
                // The error that tsc expects here may have been in the call, which is gone.
                if std::mem::take(&mut owes_error) && governed.is_some() {
                    self.write("0 as string; ", origin, false);
                }
            }
            self.pieces(line, patch.range.start);
            moved = if let [Piece::Moved(code)] = &line.pieces[..] {
                Some(code.range.clone())
            } else {
                None
            };
        }
        for comment in orphans {
            self.write(" ", origin, false);
            self.copy(comment.clone(), "");
            self.end_line_comment(comment, indent, 0, origin);
        }
    }

    fn end_line_comment(
        &mut self,
        comment: Range<usize>,
        indent: &str,
        depth: usize,
        origin: usize,
    ) {
        if !self.source[comment].starts_with("/*") {
            self.break_line(indent, depth, origin);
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

    /// The comments of a patch that lie in none of its excerpts.
    fn orphans(&self, patch: &Patch) -> Vec<Range<usize>> {
        if self.layout.comments(&patch.range).is_empty() {
            return Vec::new();
        }
        let mut holes: Vec<_> =
            patch.lines.iter().flat_map(Line::excerpts).map(|code| code.range.clone()).collect();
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
        // Before another call, `/*#__PURE__*/` would let a minifier drop that one.
        orphans.retain(|comment| {
            !self.layout.is_annotation(comment) && !self.copied_comments.contains(&comment.start)
        });
        orphans
    }
}

/// How much further the first line of a body is indented than its last.
fn indentation_unit(body: &str) -> Option<&str> {
    let first = indentation(body.split('\n').skip(1).find(|line| !line.trim_start().is_empty())?);
    let last = indentation(body.rsplit_once('\n')?.1);
    first.strip_prefix(last).filter(|unit| !unit.is_empty() && body.starts_with('{'))
}
