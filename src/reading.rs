//! From a file to a [`Source`]: its kind, size limits, and choosing the encoding.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8};
use indicatif::HumanCount;
use rbsc_runtime::program::limits::SOURCE_LENGTH;
use rbsc_runtime::run::FileKind;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::{Source, Span};
use crate::syntax;

/// The longest file that can hold a script within the length limit: all CRLF, in UTF-16 with its mark.
const SCRIPT_BYTES: u64 = 4 * SOURCE_LENGTH as u64 + 2;

/// What MS-DOS editors end a file with.
const CTRL_Z: char = '\x1A';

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
        require_kind(path, FileKind::Script, "an R-BASIC script")?;
        Self::from_read(path.display().to_string(), read_file(path, SCRIPT_BYTES), encoding, syntax::too_long)
    }

    /// Reads a script from a stream, such as standard input.
    pub fn read_stream(
        name: &str,
        stream: impl Read,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Diagnostics> {
        Self::from_read(name.to_owned(), read_at_most(stream, SCRIPT_BYTES), encoding, syntax::too_long)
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
        Self::from_read(path.display().to_string(), read_file(path, max_bytes), encoding, too_long)
    }

    fn from_read(
        name: String,
        read: io::Result<Option<Vec<u8>>>,
        encoding: Option<&'static Encoding>,
        too_long: impl FnOnce() -> Diagnostic,
    ) -> Result<Self, Diagnostics> {
        let problem = match read {
            Ok(Some(bytes)) => return Self::decode(name, &bytes, encoding),
            Ok(None) => too_long(),
            Err(error) => Diagnostic::unplaced(format!("cannot read {name}: {error}")),
        };
        Err(Diagnostics::one(Self::new(name, ""), problem))
    }

    /// Decodes the bytes of a file.
    ///
    /// A byte order mark decides the encoding, then `encoding`, then detection. A guess other than UTF-8 or
    /// CP932 is refused, since it is more likely a wrong guess than a right one.
    pub fn decode(
        name: impl Into<String>,
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, Diagnostics> {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let known = marked.or(encoding);
        let encoding = known.unwrap_or_else(|| detect(bytes));
        let (text, is_malformed) = encoding.decode_with_bom_removal(bytes);
        let mut source = Self {
            name: name.into(),
            text: text.trim_end_matches(CTRL_Z).to_owned(),
            encoding,
            has_bom: marked.is_some(),
        };

        let problem = if known.is_none() && encoding != UTF_8 && encoding != SHIFT_JIS {
            // Text decoded by a doubtful guess is not shown.
            source.text.truncate(Encoding::iso_2022_jp_ascii_valid_up_to(bytes));
            let message = format!("the file's encoding looks like {}, not UTF-8 or CP932", encoding.name());
            Diagnostic::error(Span::at(source.text.len()), message)
        } else if is_malformed {
            let offset = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            let message = match known {
                Some(encoding) => format!("the file is not valid {}", encoding.name()),
                None => "the file is neither UTF-8 nor CP932".to_owned(),
            };
            Diagnostic::error(Span::at(offset), message)
        } else {
            return Ok(source);
        };
        let hint = "save it as UTF-8, or name its encoding with `--encoding`, as in `--encoding cp932`";
        Err(Diagnostics::one(source, problem.with_hint(hint)))
    }
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(bytes, true);
    detector.guess(Some(b"jp"), Utf8Detection::Allow)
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
