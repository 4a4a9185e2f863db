//! The text of every error and hint of this crate.

use std::fmt::{self, Display, Formatter};

use indicatif::HumanCount;
use rbsc_console::FileKind;
use rbsc_runtime::program::limits::SOURCE_LENGTH;

use crate::diagnostic::{Diagnostic, OmittedDiagnostics, quoted};
use crate::look_alikes::{CodePoint, LookAlikes, NamedCharacters};
use crate::reading::{FileRole, LineError, ReadError};
use crate::source::Span;
use crate::source::ambiguity::AmbiguousText;
use crate::source::encoding::{DecodeError, InvalidByte, UnknownEncoding, name_of};
use crate::toml_slips::TomlSlip;

impl From<ReadError> for Diagnostic {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::WrongKind { name, found, needed } => {
                let hint = match found {
                    FileKind::Script | FileKind::Scenario => Some(format!("`rbsc {name}` runs it")),
                    FileKind::Xs => Some(format!("`rbsc xs {name}` runs it")),
                    FileKind::Session => Some(format!("`rbsc {name}` resumes it")),
                    FileKind::Picture | FileKind::Sound => None,
                };
                Self::unplaced(format!("{name} is {found}, but {needed} is needed here"))
                    .with_optional_hint(hint)
            }
            ReadError::Unreadable { name, cause } => Self::unplaced(format!("cannot read {name}: {cause}")),
            ReadError::FileTooLong { max_bytes } => Self::error(
                Span::at(0),
                format!("the file is over the limit of {} bytes", HumanCount(max_bytes)),
            ),
            ReadError::ScriptTooLong => {
                let limit = HumanCount(SOURCE_LENGTH as u64);
                Self::error(Span::at(0), format!("the script is over the limit of {limit} bytes")).with_hint(
                    "it is measured in CP932: 1 for ASCII, half-width katakana or a line end, \
                     and 2 for the rest",
                )
            }
        }
    }
}

impl Display for FileRole {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arena => f.write_str("an arena"),
            Self::Script | Self::Scenario | Self::XsProgram => self.kind().fmt(f),
        }
    }
}

impl Display for LineError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong(max_bytes) => {
                write!(f, "the line is over the limit of {} bytes", HumanCount(*max_bytes))
            }
            Self::Unreadable(cause) => cause.fmt(f),
        }
    }
}

impl From<&DecodeError> for Diagnostic {
    fn from(error: &DecodeError) -> Self {
        Self::error(Span::at(error.invalid_byte().text_before.len()), error.to_string())
            .with_hint("save it as UTF-8, or name its encoding with `--encoding`, as in `--encoding euc-jp`")
    }
}

impl Display for DecodeError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let InvalidByte { encoding, byte, .. } = self.invalid_byte();
        let encoding = name_of(encoding);
        match self {
            Self::NotAsNamed(_) => {
                write!(f, "the file is not valid {encoding}: the byte {byte:#04X} starts no character")
            }
            Self::Undetected(_) => write!(
                f,
                "the file is neither UTF-8 nor CP932: read as {encoding}, \
                 the byte {byte:#04X} starts no character"
            ),
        }
    }
}

impl From<AmbiguousText<'_>> for Diagnostic {
    fn from(AmbiguousText { span, as_utf8, as_cp932 }: AmbiguousText<'_>) -> Self {
        let (as_utf8, as_cp932) = (quoted(as_utf8), quoted(&as_cp932));
        Self::warning(span, format!("this is read as {as_utf8} in UTF-8, but would be {as_cp932} in CP932"))
            .with_hint(
                "settle it with `--encoding cp932` or `--encoding utf-8`, \
                 or save the file as UTF-8 with a byte order mark",
            )
    }
}

impl Display for UnknownEncoding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("unknown encoding; try utf-8, cp932, utf-16le or euc-jp")
    }
}

impl Display for TomlSlip {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::LookAlikes(look_alikes) => look_alikes.fmt(f),
            Self::UnquotedKey(key) => write!(f, "put a key that is not ASCII in quotes: `\"{key}\"`"),
            Self::BackslashInPath => {
                f.write_str("write `/` between folders in place of `\\`, on Windows too")
            }
        }
    }
}

impl Display for LookAlikes {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let written = NamedCharacters(&self.written);
        if self.replacement.trim().is_empty() {
            write!(f, "write an ordinary space in place of {written}")
        } else {
            write!(f, "write {} in place of {written}", quoted(&self.replacement))
        }
    }
}

impl Display for NamedCharacters<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.parse::<char>() {
            Ok(character) => write!(f, "`{character}` ({})", CodePoint(character)),
            Err(_) => f.write_str(&quoted(self.0)),
        }
    }
}

impl Display for CodePoint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "U+{:04X}", u32::from(self.0))
    }
}

impl Display for OmittedDiagnostics {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "... and {} more", self.0)
    }
}
