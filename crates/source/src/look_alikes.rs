//! Characters that an input method leaves behind in place of ASCII ones.

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::quoted;

/// The last character that looks like a quote and is none, with its offset.
pub fn last_false_quote(text: &str) -> Option<(usize, char)> {
    text.char_indices().rfind(|&(_, character)| meant(character).is_some_and(|ascii| ascii == "\""))
}

/// What to write in place of the first look-alikes in a text. Those inside a Japanese word do not count.
pub fn replacement_hint(text: &str) -> Option<String> {
    text.split(|character: char| character.is_ascii()).find_map(|word| {
        let run = &word[..word.find(|character| meant(character).is_none()).unwrap_or(word.len())];
        let ascii: String = run.chars().filter_map(meant).collect();
        let ascii = if ascii.trim().is_empty() { "an ordinary space".to_owned() } else { quoted(&ascii) };
        (!run.is_empty()).then(|| format!("write {ascii} in place of {}", name_of(run)))
    })
}

/// How a message names some characters.
pub fn name_of(run: &str) -> String {
    match run.parse::<char>() {
        Ok(character) => format!("`{character}` ({})", code_point(character)),
        Err(_) => quoted(run),
    }
}

/// The ASCII that someone who typed this character most likely meant.
pub fn meant(character: char) -> Option<String> {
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
            return Some(std::iter::once(character).nfkc().collect::<String>())
                .filter(|plain| plain.is_ascii());
        }
    };
    Some(ascii.to_owned())
}

/// Such as `U+FF1D`.
pub fn code_point(character: char) -> String {
    format!("U+{:04X}", u32::from(character))
}
