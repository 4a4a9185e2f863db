//! Why an output cannot be written.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Unwritable {
    #[error("it is a folder")]
    IsFolder,
    #[error("its folder does not exist")]
    NoFolder,
    #[error("it is a link to {}, whose folder does not exist", .0.display())]
    NoFolderBehindLink(PathBuf),
    #[error("it is read-only")]
    ReadOnly,
    #[error("its folder takes no new file: {0}")]
    ClosedFolder(io::Error),
    #[cfg(unix)]
    #[error("descriptor {0} is not open for writing")]
    ClosedDescriptor(i32),
    #[error(transparent)]
    System(#[from] io::Error),
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write {output}: {cause}")]
struct WriteError {
    output: String,
    cause: Unwritable,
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
