//! Script files and their encodings, for the window and for the simulation's thread.

use std::path::Path;

use rbsc_runtime::program::limits::SOURCE_LENGTH;

use crate::diagnostic::Diagnostics;
use crate::script_file::ScriptFile;
use crate::source::{BOM, Encoding, Source};
use crate::syntax;

/// Reads a script that fits in the editor. It need not compile.
pub fn read_script(path: &Path, encoding: Option<&'static Encoding>) -> Result<Source, Diagnostics> {
    let source = Source::read(path, encoding)?;
    if syntax::source_length(&source.text) > SOURCE_LENGTH {
        return Err(Diagnostics::one(source, rbsc_source::reading::script_too_long()));
    }
    Ok(source)
}

/// The script in a plain file, if there is one. A pipe or a device is left unread.
pub fn existing_script(path: &Path, encoding: Option<&'static Encoding>) -> Option<ScriptFile> {
    if path.is_file() { ScriptFile::read(path, encoding).ok() } else { None }
}

/// A script as UTF-8. If the user has named an encoding, only a mark keeps it from being read in that one.
pub fn utf8_bytes(text: &str, named_encoding: Option<&'static Encoding>) -> Vec<u8> {
    if named_encoding.is_some() { format!("{BOM}{text}").into() } else { text.into() }
}
