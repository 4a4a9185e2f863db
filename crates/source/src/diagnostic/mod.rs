//! Errors and warnings about a source, for the terminal and for editors alike.

mod render;
mod spelling;

pub use spelling::{SUGGESTIONS, nearest, quoted};

use crate::source::{Source, Span};

/// Whether a diagnostic stops the job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The source cannot be used.
    Error,
    /// The source can be used, but probably does not do what its author meant.
    Warning,
}

/// One thing that is wrong with a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Whether it stops the job.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// Where it is wrong. A file that cannot be read has no such place.
    pub span: Option<Span>,
    /// How to put it right.
    pub hint: Option<String>,
}

impl Diagnostic {
    /// An error at a place.
    pub fn error(span: impl Into<Span>, message: impl Into<String>) -> Self {
        Self { span: Some(span.into()), ..Self::unplaced(message) }
    }

    /// A warning at a place.
    pub fn warning(span: impl Into<Span>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// An error that has no place in the text. Its message should name the file.
    pub fn unplaced(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), span: None, hint: None }
    }

    /// Adds a hint.
    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        self.with_optional_hint(Some(hint))
    }

    /// Adds a hint, if there is one.
    #[must_use]
    pub fn with_optional_hint(self, hint: Option<impl Into<String>>) -> Self {
        Self { hint: hint.map(Into::into).or(self.hint), ..self }
    }
}

/// Diagnostics together with the source that they speak of.
///
/// `Display` shows them as plain text, and the alternate form (`{:#}`) in colour. Neither ends in a newline.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostics {
    /// The source.
    pub source: Source,
    /// The diagnostics, in the order of their places.
    pub list: Vec<Diagnostic>,
}

impl Diagnostics {
    /// Joins a source and its diagnostics.
    pub fn new(source: Source, mut list: Vec<Diagnostic>) -> Self {
        list.sort_by_key(|diagnostic| diagnostic.span);
        Self { source, list }
    }

    /// Joins a source and its only diagnostic.
    pub fn one(source: Source, diagnostic: Diagnostic) -> Self {
        Self::new(source, vec![diagnostic])
    }
}

/// The number of diagnostics that a long list leaves out when it is shown.
pub(crate) struct OmittedDiagnostics(pub usize);
