//! Hashes that are the same on every machine and with every compiler.

use std::io::{self, BufWriter, Write};

use sha2::{Digest, Sha256};

/// An `h` and the first 16 hex digits of the SHA-256 of what `write` writes.
///
/// Without the letter, a spreadsheet would take some hashes for numbers.
pub(super) fn digest(write: impl FnOnce(&mut BufWriter<&mut Sha256>) -> io::Result<()>) -> String {
    let mut hasher = Sha256::new();
    let mut out = BufWriter::new(&mut hasher);
    write(&mut out).and_then(|()| out.flush()).expect("a hasher takes any bytes");
    drop(out);
    format!("h{:.16x}", hasher.finalize())
}
