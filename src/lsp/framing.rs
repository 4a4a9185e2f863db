//! The headers that cut a stream into messages, and finding the next message after a faulty one.

use std::io::{self, BufRead, Read, Write};

use rbsc_source::reading::{LineError, read_line};

use super::error::{RequestError, ServeError};

/// Over twenty times what the longest script takes as JSON.
const MAX_BODY_BYTES: u64 = 8 << 20;

/// The body of a refused message is skipped as one line, so a line may be much longer than a body.
const MAX_LINE_BYTES: u64 = 128 << 20;

const LENGTH_HEADER: &[u8] = b"Content-Length:";

/// A message before its JSON is parsed.
pub(super) enum RawMessage {
    Body(Vec<u8>),
    /// Its headers are faulty, so its body is left unread.
    Refused(RequestError),
}

/// The next message, or `None` at the end of the input.
pub(super) fn read(input: &mut impl BufRead) -> Result<Option<RawMessage>, ServeError> {
    let mut length = None;
    let mut has_headers = false;
    loop {
        let line = read_line(&mut *input, MAX_LINE_BYTES)?;
        if line.is_empty() {
            return if has_headers { Err(ServeError::Truncated) } else { Ok(None) };
        } else if !line.trim_ascii().is_empty() {
            has_headers = true;
            length = content_length(&line).or(length);
        } else if has_headers {
            break;
        }
    }
    let Some(length) = length else { return Ok(Some(RawMessage::Refused(RequestError::NoLength))) };
    // Its body is not skipped by this length, since a wrong one would swallow every later message.
    if length > MAX_BODY_BYTES {
        return Ok(Some(RawMessage::Refused(RequestError::TooLong { length, limit: MAX_BODY_BYTES })));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).map_err(LineError::from)?;
    if body.len() as u64 == length { Ok(Some(RawMessage::Body(body))) } else { Err(ServeError::Truncated) }
}

/// The length that a line ends with. The line may start with the unread rest of a faulty message.
fn content_length(line: &[u8]) -> Option<u64> {
    let colon = line.iter().rposition(|&byte| byte == b':')?;
    let (before, value) = line.split_at(colon + 1);
    let name = &before[before.len().checked_sub(LENGTH_HEADER.len())?..];
    if !name.eq_ignore_ascii_case(LENGTH_HEADER) {
        return None;
    }
    str::from_utf8(value.trim_ascii()).ok()?.parse().ok()
}

/// Sends a message.
pub(super) fn write(output: &mut impl Write, body: &str) -> io::Result<()> {
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
