//! Keeps a slip of the hand in an output option from destroying a file, or from wasting a run.

use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::destination::Destination;
use super::write::check_writable;
use crate::files::FileKind;

/// Checks the files that a command is to write, before its work begins.
///
/// Each can be written. No output replaces a source, an input or another output, and only a session replaces
/// a session.
pub struct OutputGuard {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

/// Why an output is refused.
#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    /// It could be written there, and must not be.
    Conflict(PathBuf, Conflict),
    /// It cannot be written.
    Unwritable(#[from] io::Error),
}

/// What an output would destroy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// A script, scenario or XS program, by its name.
    Source,
    /// A session.
    Session,
    /// A file that the command reads.
    Input,
    /// Another output of the command.
    Output,
    /// The file that standard output goes to.
    Stdout,
}

impl OutputGuard {
    /// A guard for a command that reads these files.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self { inputs: inputs.into_iter().map(|path| resolved(path.as_ref())).collect(), outputs: Vec::new() }
    }

    /// Checks the place for anything but a session.
    pub fn admit(&mut self, path: &Path) -> Result<(), OutputError> {
        self.check(path, false)
    }

    /// Checks the place for a session.
    pub fn admit_session(&mut self, path: &Path) -> Result<(), OutputError> {
        self.check(path, true)
    }

    fn check(&mut self, path: &Path, is_session: bool) -> Result<(), OutputError> {
        // A device or a pipe has no content to lose.
        if path.is_file() || !path.exists() {
            self.reserve(path, is_session)
                .map_err(|conflict| OutputError::Conflict(path.to_owned(), conflict))?;
        }
        Ok(check_writable(path)?)
    }

    fn reserve(&mut self, path: &Path, is_session: bool) -> Result<(), Conflict> {
        let target = resolved(path);
        let is_source = [path, &target].into_iter().filter_map(FileKind::by_name).any(FileKind::is_source);
        let holds_session = FileKind::of(&target) == Some(FileKind::Session);
        let is_among = |files: &[PathBuf]| files.iter().any(|file| is_same_file(file, &target));
        if is_source {
            Err(Conflict::Source)
        } else if holds_session && !is_session {
            Err(Conflict::Session)
        } else if !holds_session && is_among(&self.inputs) {
            Err(Conflict::Input)
        } else if is_behind_stdout(path) {
            Err(Conflict::Stdout)
        } else if is_among(&self.outputs) {
            Err(Conflict::Output)
        } else {
            self.outputs.push(target);
            Ok(())
        }
    }
}

/// Whether writing `path` would replace the file that standard output has been redirected to.
fn is_behind_stdout(path: &Path) -> bool {
    let is_replaced = path.is_file() && matches!(Destination::of(path), Ok(Destination::File(_)));
    is_replaced
        && matches!((Handle::stdout(), Handle::from_path(path)), (Ok(stdout), Ok(file)) if stdout == file)
}

/// One spelling for all paths to a file, which need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let future_place = || {
        let Ok(Destination::File(file)) = Destination::of(path) else { return None };
        Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?))
    };
    path.canonicalize().ok().or_else(future_place).unwrap_or_else(|| path.to_owned())
}

/// Whether two resolved paths are equal, or hard links to one file.
fn is_same_file(one: &Path, other: &Path) -> bool {
    // The library opens both, which a named pipe would notice.
    one == other || (one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false))
}
