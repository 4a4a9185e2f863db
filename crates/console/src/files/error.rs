//! Why an output cannot be written.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Unwritable {
    IsFolder,
    NoFolder,
    NoFolderBehindLink(PathBuf),
    ReadOnly,
    ClosedFolder(io::Error),
    #[cfg(unix)]
    ClosedDescriptor(i32),
    /// Its reader has stopped reading, and the process has been told to end.
    #[cfg(unix)]
    Stalled,
    /// It is a named pipe that nobody has opened, and the process has been told to end.
    #[cfg(unix)]
    NoReader,
    System(#[from] io::Error),
}

#[derive(Debug, thiserror::Error)]
pub struct WriteError {
    pub output: String,
    pub cause: Unwritable,
}

impl Unwritable {
    /// An error that names the output. It keeps the system's kind, by which callers know a closed pipe.
    pub fn about(self, output: impl Display) -> io::Error {
        let kind = match &self {
            Self::System(error) | Self::ClosedFolder(error) => error.kind(),
            _ => io::ErrorKind::Other,
        };
        io::Error::new(kind, WriteError { output: output.to_string(), cause: self })
    }
}
