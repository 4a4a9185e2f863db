//! The text of a script, scenario or XS program.

pub(crate) mod ambiguity;
pub mod encoding;
mod lines;
mod span;

use std::borrow::Cow;

pub use encoding::encoding_named;
pub use encoding_rs::Encoding;
pub use lines::{Line, LineIndex, lines};
pub use span::Span;

/// A named text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it: usually the path of its file.
    pub name: String,
    /// The text, without a byte order mark and with its line ends as they were written.
    pub text: String,
    /// Whether its file was taken for UTF-8, but may as well be CP932. See [`Self::encoding_warning`].
    pub is_ambiguous: bool,
}

/// The byte order mark.
pub const BOM: char = '\u{FEFF}';

impl Source {
    /// A source from text that is in memory. A byte order mark is dropped.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.starts_with(BOM) {
            text.remove(0);
        }
        Self { name: name.into(), text, is_ambiguous: false }
    }

    /// The text with every line end as `\n`.
    pub fn unix_text(&self) -> Cow<'_, str> {
        if self.text.contains('\r') {
            self.text.replace("\r\n", "\n").replace('\r', "\n").into()
        } else {
            self.text.as_str().into()
        }
    }
}
