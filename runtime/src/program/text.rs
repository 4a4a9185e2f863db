//! Text as R-BASIC measures it: by its length in CP932.

use crate::program::limits::TEXT_LENGTH;

const ELLIPSIS: &str = "...";

/// The bytes that a character takes in CP932. One that CP932 lacks counts as two.
pub const fn cp932_width(character: char) -> usize {
    if character.is_ascii() || matches!(character, '\u{FF61}'..='\u{FF9F}') { 1 } else { 2 }
}

/// Whether a text needs no shortening.
pub fn is_within_limit(text: &str) -> bool {
    text.chars().map(cp932_width).sum::<usize>() <= TEXT_LENGTH
}

/// Shortens a text that is over the limit to whole characters and an ellipsis.
pub fn shorten(text: &mut String) {
    // No character is longer in CP932 than in UTF-8.
    if text.len() <= TEXT_LENGTH {
        return;
    }
    let (mut length, mut kept) = (0, 0);
    for character in text.chars() {
        length += cp932_width(character);
        if length <= TEXT_LENGTH - ELLIPSIS.len() {
            kept += character.len_utf8();
        }
    }
    if length > TEXT_LENGTH {
        text.truncate(kept);
        text.push_str(ELLIPSIS);
    }
}
