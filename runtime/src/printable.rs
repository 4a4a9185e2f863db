//! Users' text, made safe for a terminal.

use std::borrow::Cow;

/// The text with a visible stand-in for each control character, tabs and line ends included.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|character| visible(character) == character) {
        text.into()
    } else {
        text.chars().map(visible).collect()
    }
}

fn visible(character: char) -> char {
    match character {
        // Unicode has a picture for each of these, in the same order.
        '\0'..='\x1F' => char::from_u32('␀' as u32 + character as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7F' => '␡',
        // The other controls, the line separators, and the marks that change the direction of writing.
        '\u{80}'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => character,
    }
}
