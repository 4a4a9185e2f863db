//! The codes in a file that an encoder would not write: second codes of a character, and user-defined ones.

use std::collections::{BTreeMap, HashMap};

use encoding_rs::SHIFT_JIS;

use super::tokens::UneditedToken;
use crate::source::encoding::encode;
use crate::source::{Encoding, Span};

/// The irregular codes of one file.
pub(super) struct IrregularCodes<'a> {
    encoding: &'static Encoding,
    /// By the offset of their character in the text.
    by_offset: BTreeMap<usize, &'a [u8]>,
    /// The first that each character has.
    by_character: HashMap<char, &'a [u8]>,
}

impl<'a> IrregularCodes<'a> {
    /// Finds them in the valid bytes that follow a file's byte order mark.
    pub fn find(bytes: &'a [u8], encoding: &'static Encoding) -> Self {
        let mut codes = Self { encoding, by_offset: BTreeMap::new(), by_character: HashMap::new() };
        // UTF-16 has no second codes, and in ISO-2022-JP a code means nothing without the escape before it.
        if !encoding.is_ascii_compatible() {
            return codes;
        }
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let mut decoded = String::with_capacity(16);
        let (mut start, mut offset) = (0, 0);
        for end in 1..=bytes.len() {
            decoded.clear();
            let _ = decoder.decode_to_string(&bytes[end - 1..end], &mut decoded, false);
            let Some(character) = decoded.chars().next() else { continue };
            let code = &bytes[start..end];
            if decoded.len() == character.len_utf8() && encode(&decoded, encoding).as_deref() != Some(code) {
                codes.by_offset.insert(offset, code);
                codes.by_character.entry(character).or_insert(code);
            }
            start = end;
            offset += decoded.len();
        }
        codes
    }

    /// The characters of an edited text that take an irregular code, in order.
    ///
    /// In an unedited token each keeps its own code. Elsewhere it takes the one that the file has for it.
    pub fn carry_over(&self, edited: &str, unedited: &[UneditedToken]) -> Vec<(Span, Vec<u8>)> {
        let mut original_offsets = HashMap::new();
        for UneditedToken { original, edited } in unedited {
            original_offsets.extend((edited.start..edited.end).zip(original.start..original.end));
        }
        let mut codes = Vec::new();
        for (offset, character) in edited.char_indices() {
            let code = match original_offsets.get(&offset) {
                Some(original) => self.by_offset.get(original),
                None => self.by_character.get(&character),
            };
            if let Some(code) = code.map(|code| code.to_vec()).or_else(|| self.user_defined_code(character)) {
                codes.push((Span { start: offset, end: offset + character.len_utf8() }, code));
            }
        }
        codes
    }

    /// CP932's rows F0 to F9 stand for the start of the private use area. `encoding_rs` only decodes them.
    fn user_defined_code(&self, character: char) -> Option<Vec<u8>> {
        if self.encoding != SHIFT_JIS || !('\u{E000}'..='\u{E757}').contains(&character) {
            return None;
        }
        let index = u32::from(character) - 0xE000;
        let (row, column) = ((index / 188) as u8, (index % 188) as u8);
        // Second bytes start at 0x40 and leave out 0x7F.
        let second = if column < 0x3F { 0x40 + column } else { 0x41 + column };
        Some(vec![0xF0 + row, second])
    }
}
