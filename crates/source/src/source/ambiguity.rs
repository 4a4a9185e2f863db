//! Files that are valid UTF-8, and just as well CP932 with a few words that start in half-width katakana.

use encoding_rs::SHIFT_JIS;

use super::{Source, Span};
use crate::diagnostic::Diagnostics;

/// The first byte of a character of three bytes in UTF-8. Every Japanese one, and the mark, has three or more.
const FIRST_OF_THREE: u8 = 0xE0;

/// A run of characters, as it has been read and as it may be meant.
pub(crate) struct AmbiguousText<'a> {
    pub span: Span,
    pub as_utf8: &'a str,
    pub as_cp932: String,
}

/// Whether UTF-8 with characters of two bytes, and none longer, is also CP932. It then has katakana there.
pub(crate) fn is_katakana_in_cp932(bytes: &[u8]) -> bool {
    !bytes.is_ascii()
        && bytes.iter().all(|&byte| byte < FIRST_OF_THREE)
        && SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes).is_some()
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
        let length = text[start..].split(|character: char| character.is_ascii()).next()?.len();
        // A character of CP932 may end in the next byte.
        let (as_utf8, as_cp932) = (length..=length + 1).find_map(|length| {
            let as_utf8 = text.get(start..start + length)?;
            Some((
                as_utf8,
                SHIFT_JIS
                    .decode_without_bom_handling_and_without_replacement(as_utf8.as_bytes())?
                    .into_owned(),
            ))
        })?;
        let ambiguous = AmbiguousText { span: (start..start + as_utf8.len()).into(), as_utf8, as_cp932 };
        Some(Diagnostics::one(self.clone(), ambiguous.into()))
    }
}
