//! From a file to a [`Source`]: its kind, size limits, and errors in its encoding.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use encoding_rs::UTF_8;
use rbsc_console::FileKind;
use rbsc_runtime::program::limits::SOURCE_LENGTH;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::ambiguity::is_katakana_in_cp932;
use crate::source::{Encoding, Source, encoding};

/// The longest file that can hold a script within the length limit: all CRLF, in UTF-16 with its mark.
const SCRIPT_BYTES: u64 = 4 * SOURCE_LENGTH as u64 + 2;

/// What MS-DOS editors end a file with.
pub const CTRL_Z: char = '\x1A';

/// What a file is needed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    /// An R-BASIC script.
    Script,
    /// A scenario.
    Scenario,
    /// An XS program.
    XsProgram,
    /// The arena of an XS brick.
    Arena,
}

impl FileRole {
    /// The kind of file that can serve as this.
    pub(crate) const fn kind(self) -> FileKind {
        match self {
            Self::Script => FileKind::Script,
            Self::Scenario | Self::Arena => FileKind::Scenario,
            Self::XsProgram => FileKind::Xs,
        }
    }
}

/// Why a file's bytes are not taken. It converts into a [`Diagnostic`].
#[derive(Debug)]
pub enum ReadError {
    /// The file is plainly of another kind.
    WrongKind {
        /// The file's name.
        name: String,
        /// What it is.
        found: FileKind,
        /// What it should be.
        needed: FileRole,
    },
    /// The system cannot open or read it.
    Unreadable {
        /// The file's name.
        name: String,
        /// The system's error.
        cause: io::Error,
    },
    /// It is longer than its reader allows.
    FileTooLong {
        /// The limit.
        max_bytes: u64,
    },
    /// It is a script over the language's length limit.
    ScriptTooLong,
}

impl ReadError {
    fn into_diagnostics(self, name: &str) -> Diagnostics {
        Diagnostics::one(Source::new(name, ""), self.into())
    }
}

/// Refuses a file that is plainly of another kind than is needed.
pub fn require_kind(path: &Path, needed: FileRole) -> Result<(), Diagnostics> {
    match FileKind::of(path) {
        Some(found) if found != needed.kind() => {
            let name = path.display().to_string();
            Err(ReadError::WrongKind { name: name.clone(), found, needed }.into_diagnostics(&name))
        }
        _ => Ok(()),
    }
}

impl Source {
    /// Reads a script. Without an `encoding`, it is detected as by [`Source::decode`].
    pub fn read(path: impl AsRef<Path>, encoding: Option<&'static Encoding>) -> Result<Self, Diagnostics> {
        let path = path.as_ref();
        Self::decode(path.display().to_string(), &script_bytes(path)?, encoding)
    }

    /// Reads a text file of any kind, unless it is longer than `max_bytes`.
    pub fn read_limited(
        path: impl AsRef<Path>,
        encoding: Option<&'static Encoding>,
        max_bytes: u64,
    ) -> Result<Self, Diagnostics> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let bytes = require_bytes(&name, read_file(path, max_bytes), ReadError::FileTooLong { max_bytes })?;
        Self::decode(name, &bytes, encoding)
    }

    /// Decodes the bytes of a file.
    ///
    /// A byte order mark decides the encoding, then `encoding`, then detection between UTF-8 and CP932.
    pub fn decode(
        name: impl Into<String>,
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Diagnostics> {
        decode(name.into(), bytes, encoding).map(|(source, _)| source)
    }
}

/// As [`Source::decode`], and also tells which encoding it was.
pub fn decode(
    name: String,
    bytes: &[u8],
    given: Option<&'static Encoding>,
) -> Result<(Source, &'static Encoding), Diagnostics> {
    match encoding::decode(bytes, given) {
        Ok((mut text, encoding)) => {
            text.truncate(text.trim_end_matches(CTRL_Z).len());
            let is_ambiguous = given.is_none() && encoding == UTF_8 && is_katakana_in_cp932(bytes);
            Ok((Source { name, text, is_ambiguous }, encoding))
        }
        Err(error) => {
            let text = error.invalid_byte().text_before.clone();
            Err(Diagnostics::one(Source { name, text, is_ambiguous: false }, Diagnostic::from(&error)))
        }
    }
}

/// The bytes of a script's file.
pub fn script_bytes(path: &Path) -> Result<Vec<u8>, Diagnostics> {
    require_kind(path, FileRole::Script)?;
    require_bytes(&path.display().to_string(), read_file(path, SCRIPT_BYTES), ReadError::ScriptTooLong)
}

/// The bytes of a script that comes from a stream.
pub fn streamed_script_bytes(name: &str, stream: impl Read) -> Result<Vec<u8>, Diagnostics> {
    require_bytes(name, read_at_most(stream, SCRIPT_BYTES), ReadError::ScriptTooLong)
}

fn require_bytes(
    name: &str,
    read: io::Result<Option<Vec<u8>>>,
    too_long: ReadError,
) -> Result<Vec<u8>, Diagnostics> {
    let error = match read {
        Ok(Some(bytes)) => return Ok(bytes),
        Ok(None) => too_long,
        Err(cause) => ReadError::Unreadable { name: name.to_owned(), cause },
    };
    Err(error.into_diagnostics(name))
}

/// Why [`read_line`] has no line to give.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// The line is longer than this many bytes, and may never end.
    TooLong(u64),
    /// The stream cannot be read.
    Unreadable(#[from] io::Error),
}

/// The next line of a stream, with its `\n` if it has one. It is empty at the end of the stream.
pub fn read_line(stream: impl BufRead, max_bytes: u64) -> Result<Vec<u8>, LineError> {
    let mut line = Vec::new();
    stream.take(max_bytes + 1).read_until(b'\n', &mut line)?;
    if line.len() as u64 > max_bytes { Err(LineError::TooLong(max_bytes)) } else { Ok(line) }
}

/// The bytes of a file, or `None` if there are too many.
fn read_file(path: &Path, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    // A pipe or a device gives no length here, so the read has a limit too.
    if file.metadata()?.len() > max_bytes { Ok(None) } else { read_at_most(file, max_bytes) }
}

fn read_at_most(stream: impl Read, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    stream.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes { Ok(None) } else { Ok(Some(bytes)) }
}

/// [`ReadError::ScriptTooLong`], worded.
pub fn script_too_long() -> Diagnostic {
    ReadError::ScriptTooLong.into()
}
