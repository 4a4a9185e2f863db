//! Keeps a slip of the hand in an output option from destroying a file.

use std::error::Error;
use std::path::{Path, PathBuf};

use crate::run::{FileKind, Misuse};

/// Checks the files that a command is to write, before its work begins.
///
/// No output replaces a source, an input or another output, and only a session replaces a session.
pub struct OutputGuard {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl OutputGuard {
    /// A guard for a command that reads these files.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self { inputs: inputs.into_iter().map(|path| resolved(path.as_ref())).collect(), outputs: Vec::new() }
    }

    /// Checks the place for anything but a session.
    pub fn admit(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        self.check(path, false)
    }

    /// Checks the place for a session.
    pub fn admit_session(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        self.check(path, true)
    }

    fn check(&mut self, path: &Path, is_session: bool) -> Result<(), Box<dyn Error>> {
        let cannot_write = |problem: &str| format!("cannot write {}: {problem}", path.display());
        if path.is_dir() {
            return Err(cannot_write("it is a folder").into());
        } else if path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) {
            return Err(cannot_write("its folder does not exist").into());
        } else if path.exists() && !path.is_file() {
            // A device or a pipe has no content to lose.
            return Ok(());
        }
        let target = resolved(path);
        let is_source = [path, &target].into_iter().filter_map(FileKind::by_name).any(FileKind::is_source);
        let holds_session = FileKind::of(&target) == Some(FileKind::Session);
        let problem = if is_source {
            "that is the name of a source"
        } else if holds_session && !is_session {
            "that is the name of a session"
        } else if !holds_session && self.inputs.contains(&target) {
            "this command reads that file"
        } else if self.outputs.contains(&target) {
            "another option writes that file"
        } else {
            self.outputs.push(target);
            return Ok(());
        };
        Err(Misuse(cannot_write(problem) + "; choose another name").into())
    }
}

/// One spelling for all paths to a file.
fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
