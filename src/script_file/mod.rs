//! A script together with the bytes of its file, so that an edited text can be written in the same form.
//!
//! Encoding the text afresh would not do, since CP932 has two or three codes for some characters.

mod codes;
#[cfg(feature = "studio")]
mod line_ends;
#[cfg(test)]
mod tests;
mod tokens;

use std::io::Read;
use std::path::Path;

use codes::IrregularCodes;
use rbsc_source::reading::{self, CTRL_Z};

use crate::diagnostic::Diagnostics;
use crate::source::encoding::encode;
use crate::source::{Encoding, LineIndex, Source, Span};

/// A script as it is stored.
#[derive(Clone, Debug)]
pub struct ScriptFile {
    source: Source,
    encoding: &'static Encoding,
    bytes: Vec<u8>,
}

/// A character that a file's encoding cannot hold exactly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnwritableCharacter {
    pub file: String,
    /// Counted from 1, as is the column, which is in characters.
    pub line: usize,
    pub column: usize,
    pub character: char,
    pub encoding: &'static Encoding,
}

impl ScriptFile {
    /// Reads a script, as [`Source::read`] does.
    pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, Diagnostics> {
        Self::decode(path.display().to_string(), reading::script_bytes(path)?, encoding)
    }

    /// Reads a script from a stream, such as standard input.
    pub fn read_stream(
        name: &str,
        stream: impl Read,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Diagnostics> {
        Self::decode(name.to_owned(), reading::streamed_script_bytes(name, stream)?, encoding)
    }

    fn decode(name: String, bytes: Vec<u8>, given: Option<&'static Encoding>) -> Result<Self, Diagnostics> {
        let (source, encoding) = reading::decode(name, &bytes, given)?;
        Ok(Self { source, encoding, bytes })
    }

    /// Its name and text.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The bytes of this file with another text in it.
    ///
    /// They keep the encoding, the byte order mark, a final Ctrl-Z, and every string and comment that is unedited.
    pub fn rewrite(&self, edited: &str) -> Result<Vec<u8>, UnwritableCharacter> {
        let mark_length = Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length);
        let (mark, body) = self.bytes.split_at(mark_length);
        let unedited = tokens::unedited(&self.source.text, edited);
        let codes = IrregularCodes::find(body, self.encoding).carry_over(edited, &unedited);

        let mut bytes = mark.to_vec();
        let mut start = 0;
        for (span, code) in codes {
            bytes.extend(self.encode_part(edited, Span { start, end: span.start })?);
            bytes.extend(code);
            start = span.end;
        }
        bytes.extend(self.encode_part(edited, Span { start, end: edited.len() })?);
        bytes.extend(self.end_marks(body));
        Ok(bytes)
    }

    fn encode_part(&self, text: &str, part: Span) -> Result<Vec<u8>, UnwritableCharacter> {
        encode(&text[part], self.encoding).ok_or_else(|| {
            let (index, character) = text[part]
                .char_indices()
                .find(|(_, character)| encode(&character.to_string(), self.encoding).is_none())
                .expect("a text can be encoded if each of its characters can");
            let offset = part.start + index;
            let (line_index, line) = LineIndex::new(text).locate(offset);
            UnwritableCharacter {
                file: self.source.name.clone(),
                line: line_index + 1,
                column: text[line.start..offset].chars().count() + 1,
                character,
                encoding: self.encoding,
            }
        })
    }

    /// The bytes of the Ctrl-Zs that follow the text.
    fn end_marks(&self, body: &[u8]) -> Vec<u8> {
        let (whole, _) = self.encoding.decode_without_bom_handling(body);
        encode(&whole[whole.trim_end_matches(CTRL_Z).len()..], self.encoding).unwrap_or_default()
    }
}
