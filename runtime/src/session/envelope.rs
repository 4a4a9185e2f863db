//! The header of a session file, which tells a whole file of a known version from any other.

use std::cmp::Ordering;

use crate::session::SessionError;

/// The first bytes of every session. Its line ends and high bit do not survive a transfer as text.
pub const MAGIC: &[u8; 8] = b"\x89RBS\r\n\x1A\n";

/// The version of the format that is written. Every earlier one is read too.
pub const VERSION: u32 = 2;

/// The size of the largest session that is read.
pub const MAX_BYTES: u64 = 4 << 30;

/// Puts the header before a body.
pub fn seal(mut body: Vec<u8>) -> Vec<u8> {
    let (length, checksum) = (body.len() as u64, crc32fast::hash(&body));
    body.splice(
        ..0,
        [&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes()].concat(),
    );
    body
}

/// The version and the body of a file whose header fits it.
pub fn unseal(file: &[u8]) -> Result<(u32, &[u8]), SessionError> {
    let Some(mut rest) = file.strip_prefix(MAGIC) else {
        return Err(if MAGIC.starts_with(file) {
            SessionError::Truncated
        } else {
            SessionError::NotASession
        });
    };
    let version = u32::from_le_bytes(field(&mut rest)?);
    if !(1..=VERSION).contains(&version) {
        return Err(SessionError::Version(version));
    }
    let length = u64::from_le_bytes(field(&mut rest)?);
    let checksum = u32::from_le_bytes(field(&mut rest)?);
    match (rest.len() as u64).cmp(&length) {
        Ordering::Less => Err(SessionError::Truncated),
        Ordering::Equal if crc32fast::hash(rest) == checksum => Ok((version, rest)),
        _ => Err(SessionError::Checksum),
    }
}

fn field<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], SessionError> {
    let (field, after) = rest.split_first_chunk().ok_or(SessionError::Truncated)?;
    *rest = after;
    Ok(*field)
}
