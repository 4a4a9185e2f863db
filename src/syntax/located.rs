//! A mistake or a warning together with its place in a script.

use crate::source::Span;

/// Something that is wrong, and the code that it is about.
///
/// With a mistake or a warning as its `kind`, it converts into a [`Diagnostic`](crate::diagnostic::Diagnostic).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located<'a, Kind> {
    /// Where the code is. A suggestion or a replacement is for exactly this span.
    pub span: Span,
    /// The code. It is empty where something is missing at the end of a line.
    pub text: &'a str,
    /// What is wrong with it.
    pub kind: Kind,
}

impl<'a, Kind> Located<'a, Kind> {
    pub(crate) fn new(script: &'a str, span: impl Into<Span>, kind: Kind) -> Self {
        let span = span.into();
        Self { span, text: &script[span], kind }
    }

    pub(crate) fn map<Other>(self, convert: impl FnOnce(Kind) -> Other) -> Located<'a, Other> {
        Located { span: self.span, text: self.text, kind: convert(self.kind) }
    }
}
