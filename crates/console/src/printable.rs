//! Users' text, made safe for a terminal.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// The text with a visible stand-in for each control character, tabs and line ends included.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|character| visible(character) == character) {
        text.into()
    } else {
        text.chars().map(visible).collect()
    }
}

/// Writes compact JSON, with an escape for each character that [`printable`] would replace.
pub fn write_printable_json(out: impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Escaping))?)
}

/// What [`write_printable_json`] writes.
pub fn printable_json(value: &impl Serialize) -> String {
    let mut json = Vec::new();
    write_printable_json(&mut json, value).expect("the value has a form in JSON");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// JSON itself asks for escapes only below U+0020.
struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, mut text: &str) -> io::Result<()> {
        while let Some((index, control)) = text.char_indices().find(|&(_, it)| visible(it) != it) {
            write!(out, "{}\\u{:04x}", &text[..index], u32::from(control))?;
            text = &text[index + control.len_utf8()..];
        }
        out.write_all(text.as_bytes())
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
