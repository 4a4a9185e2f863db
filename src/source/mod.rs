//! The text of a script, scenario or XS program, and how it gets there from a file.

mod decode;
mod lines;

use std::borrow::Cow;

pub use encoding_rs::Encoding;

pub use decode::encoding_named;
pub use lines::{Line, LineIndex, Span, lines};

/// A named text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it: usually the path of its file.
    pub name: String,
    /// The text, without a byte order mark and with its line ends as they were written.
    pub text: String,
    /// The encoding that it was read in.
    pub encoding: &'static Encoding,
    /// Whether it began with a byte order mark.
    pub has_bom: bool,
}

const BOM: char = '\u{FEFF}';

impl Source {
    /// A source from text that is in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        let has_bom = text.starts_with(BOM);
        if has_bom {
            text.remove(0);
        }
        Self { name: name.into(), text, encoding: encoding_rs::UTF_8, has_bom }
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
