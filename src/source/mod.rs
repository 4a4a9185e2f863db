//! The text of a script, scenario or XS program.

mod lines;

use std::borrow::Cow;

pub use encoding_rs::Encoding;
use encoding_rs::{SHIFT_JIS, UTF_16BE, UTF_16LE};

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

    /// The bytes of a file that holds this source, or `None` if its encoding lacks one of its characters.
    pub fn encode(&self) -> Option<Vec<u8>> {
        let text: String = self.has_bom.then_some(BOM).into_iter().chain(self.text.chars()).collect();
        // `encoding_rs` writes no UTF-16.
        if self.encoding == UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, is_lossy) = self.encoding.encode(&text);
        (!is_lossy).then(|| bytes.into_owned())
    }
}

/// The encoding with a WHATWG label or the name `cp932`. It fits `clap` as a value parser.
pub fn encoding_named(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .or_else(|| label.eq_ignore_ascii_case("cp932").then_some(SHIFT_JIS))
        .ok_or_else(|| "unknown encoding; try utf-8, cp932, utf-16le or euc-jp".to_owned())
}
