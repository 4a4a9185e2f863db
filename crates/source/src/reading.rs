//! From a file to a [`Source`]: its kind, size limits, and errors in its encoding.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use indicatif::HumanCount;
use rbsc_console::FileKind;
use rbsc_runtime::program::limits::SOURCE_LENGTH;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::encoding::{self, Malformed};
use crate::source::{Encoding, Source, Span};

/// The longest file that can hold a script within the length limit: all CRLF, in UTF-16 with its mark.
const SCRIPT_BYTES: u64 = 4 * SOURCE_LENGTH as u64 + 2;

/// What MS-DOS editors end a file with.
pub const CTRL_Z: char = '\x1A';

/// Refuses a file that is plainly of another kind than `wanted`, which the message calls `role`.
pub fn require_kind(path: &Path, wanted: FileKind, role: &str) -> Result<(), Diagnostics> {
    let Some(found) = FileKind::of(path).filter(|&found| found != wanted) else { return Ok(()) };
    let name = path.display().to_string();
    let hint = match found {
        FileKind::Script | FileKind::Scenario => Some(format!("`rbsc {name}` runs it")),
        FileKind::Xs => Some(format!("`rbsc xs {name}` runs it")),
        FileKind::Session => Some(format!("`rbsc {name}` resumes it")),
        FileKind::Picture | FileKind::Sound => None,
    };
    let problem = Diagnostic::unplaced(format!("{name} is {found}, but {role} is needed here"));
    Err(Diagnostics::one(Source::new(name, ""), problem.with_optional_hint(hint)))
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
        let too_long = || {
            Diagnostic::error(
                Span::at(0),
                format!("the file is over the limit of {} bytes", HumanCount(max_bytes)),
            )
        };
        let path = path.as_ref();
        let name = path.display().to_string();
        let bytes = require_bytes(&name, read_file(path, max_bytes), too_long)?;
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
            Ok((Source { name, text }, encoding))
        }
        Err(error) => {
            let message = error.to_string();
            let Malformed { text_before, .. } = error.into_malformed();
            let hint = "save it as UTF-8, or name its encoding with `--encoding`, as in `--encoding euc-jp`";
            let problem = Diagnostic::error(Span::at(text_before.len()), message).with_hint(hint);
            Err(Diagnostics::one(Source { name, text: text_before }, problem))
        }
    }
}

/// The bytes of a script's file.
pub fn script_bytes(path: &Path) -> Result<Vec<u8>, Diagnostics> {
    require_kind(path, FileKind::Script, "an R-BASIC script")?;
    require_bytes(&path.display().to_string(), read_file(path, SCRIPT_BYTES), script_too_long)
}

/// The bytes of a script that comes from a stream.
pub fn streamed_script_bytes(name: &str, stream: impl Read) -> Result<Vec<u8>, Diagnostics> {
    require_bytes(name, read_at_most(stream, SCRIPT_BYTES), script_too_long)
}

fn require_bytes(
    name: &str,
    read: io::Result<Option<Vec<u8>>>,
    too_long: impl FnOnce() -> Diagnostic,
) -> Result<Vec<u8>, Diagnostics> {
    let problem = match read {
        Ok(Some(bytes)) => return Ok(bytes),
        Ok(None) => too_long(),
        Err(error) => Diagnostic::unplaced(format!("cannot read {name}: {error}")),
    };
    Err(Diagnostics::one(Source::new(name, ""), problem))
}

/// Why [`read_line`] has no line to give.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// The line is longer than this many bytes, and may never end.
    #[error("the line is over the limit of {} bytes", HumanCount(*.0))]
    TooLong(u64),
    /// The stream cannot be read.
    #[error(transparent)]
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
    // A pipe or a device gives no length here, and is only found out by reading.
    if file.metadata()?.len() > max_bytes { Ok(None) } else { read_at_most(file, max_bytes) }
}

fn read_at_most(stream: impl Read, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    stream.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= max_bytes).then_some(bytes))
}

/// The error for a script over the length limit.
pub fn script_too_long() -> Diagnostic {
    let message = format!("the script is over the limit of {} bytes", HumanCount(SOURCE_LENGTH as u64));
    Diagnostic::error(Span::at(0), message).with_hint(
        "it is measured in CP932: 1 for ASCII, half-width katakana or a line end, and 2 for the rest",
    )
}
