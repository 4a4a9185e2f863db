//! The lines of a text. LF, CRLF and CR end a line.

use super::span::Span;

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
        let ending_length = if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) };
        let ending = &rest[..ending_length];
        next = if ending.is_empty() { None } else { Some(start + length + ending_length) };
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
