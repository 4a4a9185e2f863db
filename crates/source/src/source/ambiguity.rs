//! Files that are valid UTF-8, and just as well CP932 with a few half-width katakana.

use std::ops::RangeInclusive;

use encoding_rs::SHIFT_JIS;

use super::{Source, Span};
use crate::diagnostic::Diagnostics;

/// The bytes of half-width katakana in CP932. Many pairs of them are also one character of UTF-8.
const KATAKANA: RangeInclusive<u8> = 0xA1..=0xDF;

/// A run of characters, as it has been read and as it may be meant.
pub(crate) struct AmbiguousText<'a> {
    pub span: Span,
    pub as_utf8: &'a str,
    pub as_cp932: String,
}

/// Whether there are bytes other than ASCII, and CP932 reads them all as katakana. No byte order mark is.
pub(crate) fn is_katakana_in_cp932(bytes: &[u8]) -> bool {
    !bytes.is_ascii() && bytes.iter().all(|byte| byte.is_ascii() || KATAKANA.contains(byte))
}

impl Source {
    /// A warning at the first place where an [ambiguous](Self::is_ambiguous) file has two readings.
    ///
    /// `tokens` gives the parts of the text that matter, which are those outside comments.
    pub fn encoding_warning(&self, tokens: impl FnOnce(&str) -> Vec<Span>) -> Option<Diagnostics> {
        if !self.is_ambiguous {
            return None;
        }
        let text = self.text.as_str();
        let token = tokens(text).into_iter().find(|&token| !text[token].is_ascii())?;
        let start = token.start + text[token].find(|character: char| !character.is_ascii())?;
        let as_utf8 = text[start..].split(|character: char| character.is_ascii()).next()?;
        let as_cp932 = SHIFT_JIS.decode_without_bom_handling(as_utf8.as_bytes()).0.into_owned();
        let ambiguous = AmbiguousText { span: (start..start + as_utf8.len()).into(), as_utf8, as_cp932 };
        Some(Diagnostics::one(self.clone(), ambiguous.into()))
    }
}
