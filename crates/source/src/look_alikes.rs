//! Characters that an input method leaves behind in place of ASCII ones.

use unicode_normalization::UnicodeNormalization;

/// Consecutive characters that each look like ASCII. `Display` says what to write in their place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LookAlikes {
    /// The characters as they were typed.
    pub written: String,
    /// The ASCII that was most likely meant.
    pub replacement: String,
}

impl LookAlikes {
    /// The look-alikes that a text starts with.
    pub fn at_start_of(text: &str) -> Option<Self> {
        let mut written = String::new();
        let mut replacement = String::new();
        for character in text.chars() {
            let Some(ascii) = intended_ascii(character) else { break };
            written.push(character);
            replacement += &ascii;
        }
        if written.is_empty() { None } else { Some(Self { written, replacement }) }
    }

    /// The first look-alikes in a text. Those inside a Japanese word do not count.
    pub fn first_in(text: &str) -> Option<Self> {
        text.split(|character: char| character.is_ascii()).find_map(Self::at_start_of)
    }
}

/// [`LookAlikes::first_in`] as the hint of a diagnostic.
pub fn replacement_hint(text: &str) -> Option<String> {
    LookAlikes::first_in(text).as_ref().map(LookAlikes::to_string)
}

/// The last character that looks like a quote and is none, with its offset.
pub fn last_look_alike_quote(text: &str) -> Option<(usize, char)> {
    text.char_indices().rfind(|&(_, character)| intended_ascii(character).is_some_and(|ascii| ascii == "\""))
}

/// The ASCII that someone who typed this character most likely meant.
fn intended_ascii(character: char) -> Option<String> {
    let ascii = match character {
        _ if character.is_ascii() => return None,
        '“' | '”' | '„' | '〝' | '〟' | '″' | '‘' | '’' | '゛' => "\"",
        'ー' | 'ｰ' | '−' | '‐' | '‑' | '–' | '—' | '―' => "-",
        '「' | '【' | '｢' => "[",
        '」' | '】' | '｣' => "]",
        '、' | '､' => ",",
        '・' | '･' | '÷' => "/",
        '×' | '∗' => "*",
        '≠' => "!=",
        '≦' | '≤' => "<=",
        '≧' | '≥' => ">=",
        _ => {
            let normalized: String = std::iter::once(character).nfkc().collect();
            return if normalized.is_ascii() { Some(normalized) } else { None };
        }
    };
    Some(ascii.to_owned())
}

/// Displays characters in backquotes, and a single one with its [`CodePoint`] too.
#[derive(Clone, Copy, Debug)]
pub struct NamedCharacters<'a>(pub &'a str);

/// Displays a character as a number, such as `U+FF1D`.
#[derive(Clone, Copy, Debug)]
pub struct CodePoint(pub char);
