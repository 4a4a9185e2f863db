//! Places in a text. LF, CRLF and CR end a line.

use std::ops::{Index, Range};

/// A stretch of a text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The offset of its first byte.
    pub start: usize,
    /// The offset after its last byte.
    pub end: usize,
}

impl Span {
    /// The empty span at an offset.
    pub const fn at(offset: usize) -> Self {
        Self { start: offset, end: offset }
    }

    /// From the start of this span to the end of a later one.
    pub const fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// Whether a cursor at `offset` is inside the span or at one of its edges.
    pub const fn touches(self, offset: usize) -> bool {
        self.start <= offset && offset <= self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start, end: range.end }
    }
}

impl Index<Span> for str {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self[span.start..span.end]
    }
}

/// One line of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Where it is, without its line end.
    pub span: Span,
    /// Its text, without its line end.
    pub text: &'a str,
    /// Its line end, which is empty on the last line.
    pub ending: &'a str,
}

/// The lines of a text. What follows the last line end is a line too, even if it is empty.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let rest = &text[start..];
        let length = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
        let (line, rest) = rest.split_at(length);
        let ending = &rest[..if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) }];
        next = (!ending.is_empty()).then_some(start + length + ending.len());
        Some(Line { span: (start..start + length).into(), text: line, ending })
    })
}

/// Finds lines by offset or by index, counted from 0.
#[derive(Clone, Debug)]
pub struct LineIndex(Vec<Span>);

impl LineIndex {
    /// Indexes a text.
    pub fn new(text: &str) -> Self {
        Self(lines(text).map(|line| line.span).collect())
    }

    /// The index and span of the line that holds an offset, or of the last line.
    pub fn locate(&self, offset: usize) -> (usize, Span) {
        let index = self.0.partition_point(|line| line.start <= offset) - 1;
        (index, self.0[index])
    }

    /// The span of a line, without its line end.
    pub fn line(&self, index: usize) -> Option<Span> {
        self.0.get(index).copied()
    }
}
