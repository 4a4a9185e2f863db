//! Scripts that may come from standard input.

use std::io;
use std::path::Path;

use crate::diagnostic::Diagnostics;
use crate::script_file::ScriptFile;
use crate::source::Encoding;

/// The file name that stands for standard input.
pub const STDIN_PATH: &str = "-";

/// Reads a script from a file or from standard input.
pub fn read_script(file: &Path, encoding: Option<&'static Encoding>) -> Result<ScriptFile, Diagnostics> {
    if file == STDIN_PATH {
        ScriptFile::read_stream("<stdin>", io::stdin(), encoding)
    } else {
        ScriptFile::read(file, encoding)
    }
}
