//! Between bytes and text.

use std::borrow::Cow;

use encoding_rs::{DecoderResult, Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

/// The encodings that are detected. A file that is valid in both is UTF-8.
const CANDIDATES: [&Encoding; 2] = [UTF_8, SHIFT_JIS];

/// The encoding with a WHATWG label or the name `cp932`. It fits `clap` as a value parser.
pub fn encoding_named(label: &str) -> Result<&'static Encoding, UnknownEncoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .or_else(|| label.eq_ignore_ascii_case("cp932").then_some(SHIFT_JIS))
        .ok_or(UnknownEncoding)
}

/// A label that names no encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownEncoding;

/// What messages call an encoding.
pub fn name_of(encoding: &'static Encoding) -> &'static str {
    if encoding == SHIFT_JIS { "CP932" } else { encoding.name() }
}

/// Why bytes are not text.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    /// They do not fit the encoding that their mark or the user names.
    NotAsNamed(InvalidByte),
    /// They are neither UTF-8 nor CP932. This is where the one that gets further fails.
    Undetected(InvalidByte),
}

impl DecodeError {
    /// Where decoding fails.
    pub fn invalid_byte(&self) -> &InvalidByte {
        let (Self::NotAsNamed(invalid) | Self::Undetected(invalid)) = self;
        invalid
    }
}

/// The first byte of a file that is not valid in an encoding.
#[derive(Debug)]
pub struct InvalidByte {
    /// The text up to it.
    pub text_before: String,
    /// The encoding that was tried.
    pub encoding: &'static Encoding,
    /// Its offset, counted after any byte order mark.
    pub offset: usize,
    /// Its value.
    pub byte: u8,
}

/// The text of a file without its byte order mark, and its encoding: that of the mark, else `given`, else detected.
pub fn decode(
    bytes: &[u8],
    given: Option<&'static Encoding>,
) -> Result<(String, &'static Encoding), DecodeError> {
    let (named, body) = match Encoding::for_bom(bytes) {
        Some((marked, mark_length)) => (Some(marked), &bytes[mark_length..]),
        None => (given, bytes),
    };
    if let Some(encoding) = named {
        return Ok((decode_as(body, encoding).map_err(DecodeError::NotAsNamed)?, encoding));
    }
    // The library borrows UTF-8, and converts CP932.
    match aozora::decode_auto(body) {
        Ok(Cow::Borrowed(text)) => Ok((text.to_owned(), UTF_8)),
        Ok(Cow::Owned(text)) => Ok((text, SHIFT_JIS)),
        Err(_) => {
            let failures =
                CANDIDATES.into_iter().rev().filter_map(|candidate| decode_as(body, candidate).err());
            let furthest = failures.max_by_key(|failure| failure.offset);
            Err(DecodeError::Undetected(furthest.expect("the library accepts what is valid")))
        }
    }
}

fn decode_as(bytes: &[u8], encoding: &'static Encoding) -> Result<String, InvalidByte> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(capacity.expect("files have a size limit"));
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true) {
        (DecoderResult::Malformed(length, read_after), read) => {
            let offset = read - usize::from(length + read_after);
            Err(InvalidByte { text_before: text, encoding, offset, byte: bytes[offset] })
        }
        _ => Ok(text),
    }
}

/// The bytes of a text, or `None` unless they decode to exactly that text.
///
/// An encoder alone does not tell: that of CP932 writes `¥` as `\` and `‾` as `~`, and reports no loss.
pub fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    // `encoding_rs` writes no UTF-16.
    if encoding == UTF_16LE {
        return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, ..) = encoding.encode(text);
    let is_exact = encoding.decode_without_bom_handling(&bytes).0 == text;
    is_exact.then(|| bytes.into_owned())
}
